/*
 * The body of every tile kernel. Its includer defines TARGET, VECTOR, LANES, ROWS, VECTORS (across
 * a tile), ZERO(), LOAD(p), STORE(p, v), BROADCAST(word) and MULTIPLY_ADD(sum, left, right).
 */
TARGET static void multiply(int32_t *sums, const uint32_t *left, const uint32_t *right,
                            size_t words)
{
    VECTOR tile[ROWS * VECTORS];
#pragma GCC unroll 32
    for (size_t i = 0; i < (size_t)ROWS * VECTORS; i++)
        tile[i] = ZERO();

#pragma GCC unroll 4
    for (size_t word = 0; word < words; word++, left += ROWS, right += (size_t)VECTORS * LANES) {
        VECTOR across[VECTORS];
#pragma GCC unroll 32
        for (size_t j = 0; j < VECTORS; j++)
            across[j] = LOAD(right + j * LANES);
#pragma GCC unroll 32
        for (size_t i = 0; i < ROWS; i++) {
            const VECTOR down = BROADCAST((int)left[i]);
#pragma GCC unroll 32
            for (size_t j = 0; j < VECTORS; j++)
                tile[i * VECTORS + j] = MULTIPLY_ADD(tile[i * VECTORS + j], down, across[j]);
        }
    }

#pragma GCC unroll 32
    for (size_t i = 0; i < (size_t)ROWS * VECTORS; i++)
        STORE(sums + i * LANES, tile[i]);
}

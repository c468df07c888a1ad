#include "classify/groups.h"

/* The sum of p_a p_b over the rows, for each pair of classes. */
static struct matrix confusions_of(const struct loss *loss)
{
    const struct matrix sums = matrix_zeros(loss->classes->count, loss->classes->count);
    for (size_t a = 0; a < sums.rows; a++)
        for (size_t b = 0; b < a; b++) {
            double sum = 0;
            for (size_t i = 0; i < loss->rows.rows; i++)
                sum += (double)chance_probability(loss_chances(loss, a)[i]) *
                       chance_probability(loss_chances(loss, b)[i]);
            matrix_reals(sums, a)[b] = matrix_reals(sums, b)[a] = sum;
        }
    return sums;
}

/* Average linkage. A group lives at the place of its first class. */
void groups_find(class_group *joined, const struct loss *loss)
{
    const struct matrix sums = confusions_of(loss);
    class_group groups[GROUPS_MOST_CLASSES] = {0};
    for (size_t a = 0; a < sums.rows; a++)
        groups[a] = (class_group)1 << a;
    for (size_t join = 0; join + 2 < sums.rows; join++) {
        double most = -1;
        size_t kept = 0;
        size_t absorbed = 0;
        for (size_t a = 0; a < sums.rows; a++)
            for (size_t b = 0; groups[a] && b < a; b++) {
                const int pairs = __builtin_popcountll(groups[a]) * __builtin_popcountll(groups[b]);
                if (pairs && matrix_get(sums, a, b) / pairs > most) {
                    most = matrix_get(sums, a, b) / pairs;
                    kept = b;
                    absorbed = a;
                }
            }
        for (size_t c = 0; c < sums.rows; c++)
            matrix_reals(sums, c)[kept] = matrix_reals(sums, kept)[c] +=
                matrix_get(sums, absorbed, c);
        joined[join] = groups[kept] |= groups[absorbed];
        groups[absorbed] = 0;
    }
    matrix_free(sums);
}

double group_variance(class_group group, const struct loss *loss, size_t row)
{
    double sides[2] = {0};
    for (size_t k = 0; k < loss->classes->count; k++)
        sides[group_has(group, k)] += chance_probability(loss_chances(loss, k)[row]);
    return sides[0] * sides[1];
}

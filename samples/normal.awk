# Random numbers for the generated data, the same in every awk: the Park-Miller generator, and
# Box and Muller's transform. Set the seed with -v seed=N.
function uniform(low, high) {
    state = (state ? state : 1 + 1000003 * seed) * 48271 % 2147483647
    return low + (high - low) * state / 2147483647
}

function normal(deviation) {
    return deviation * sqrt(-2 * log(uniform(0, 1))) * cos(uniform(0, 2 * atan2(0, -1)))
}

function level(value) {
    return value < 0 ? 0 : value > 255 ? 255 : int(value + 0.5)
}

# Turns one grey image, as pnmvec writes it, into 60 frames from a fixed camera: the light drifts,
# the sensor is noisy, and a bright ball crosses in frames 21 to 30. Needs -v width=W.
/^#/ { print; next }

{
    for (frame = 1; frame <= 60; frame++) {
        light = 1 + 0.25 * sin(frame / 6)
        x = (frame - 20.5) / 10 * (width - 24) + 12
        for (i = 0; i < NF; i++) {
            ball = frame > 20 && frame <= 30 && (i % width - x) ^ 2 + (int(i / width) - 50) ^ 2 < 81
            printf "%d%s", level((ball ? 230 : light * $(i + 1)) + normal(2)), i + 1 < NF ? " " : "\n"
        }
    }
}

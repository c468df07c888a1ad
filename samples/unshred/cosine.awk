# Adds to rows of "position phi2" the half cosine that fits best: the eigenmap of a bare path.
function cosine(position) {
    return cos(atan2(0, -1) * (position + 0.5) / NR)
}

{ position[NR] = $1; phi[NR] = $2 }

END {
    for (i = 1; i <= NR; i++)
        scale += 2 / NR * phi[i] * cosine(position[i])
    print "# position half-cosine phi2"
    for (i = 1; i <= NR; i++)
        print position[i], scale * cosine(position[i]), phi[i]
}

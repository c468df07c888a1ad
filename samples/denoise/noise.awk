# Adds Gaussian noise of deviation -v sigma=S to each number of a matrix.
!/^#/ {
    for (i = 1; i <= NF; i++)
        printf "%.0f%s", $i + normal(sigma), i < NF ? " " : "\n"
    next
}

{ print }

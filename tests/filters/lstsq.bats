load common

@test "coefficients, projection and residual on a skew basis" {
    rows 'u 1 0 0/v 1 1 0' >basis
    rows 'p 1 2 3' >x
    pnmlstsq basis x >out
    near 'p -1 2' <out
    grep -q '^# .* u v$' out
    pnmlstsq --project basis x | near 'p 1 2 0'
    pnmlstsq --residual basis x | near 'p 0 0 3'
    refuses 'has 2 columns, but basis has 3 columns' pnmlstsq basis <(rows '1 2')
}

@test "a dependent basis gives the least norm" {
    rows '5 0' | pnmlstsq <(rows '1 0/2 0') | near '1 2'
    rows '3' | pnmlstsq <(rows '1/1/1') | near '1 1 1'
    rows '1 2' | pnmlstsq <(rows '0 0') | is 0
    rows '2 0' | pnmlstsq --tolerance 1e-3 <(rows '1 0/1 1e-6') | near '1 1' 1e-6
}

@test "a ridge shrinks by s^2 / (s^2 + L)" {
    rows '10 7' | pnmlstsq --ridge 1 <(rows '2 0') | near 4
    rows '10 7' | pnmlstsq --ridge 1 --project <(rows '2 0') | near '8 0'
}

@test "a basis that the normal equations would lose is solved" {
    rows '3 1e-9 2e-9' | pnmlstsq <(rows '1 1e-9 0/1 0 1e-9') | near '1 2' 1e-6
    rows '2e200 0' | pnmlstsq <(rows '1e200 0') | near 2
}

@test "an image in the span comes back as itself" {
    for seed in 1 2 3; do noise 9 7 "$seed"; done >basis.pgm
    noise 9 7 2 | pamdepth 65535 | pnmlstsq basis.pgm | near '0 1 0'
    pnmlstsq --project basis.pgm basis.pgm | pnmunvec | cmp - basis.pgm
}

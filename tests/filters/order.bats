load common

# scores CONDITION: an awk condition holds on every line of scores on standard input.
scores() {
    awk "!/^#/ { print; neighbours = \$(NF - 3); placed = \$(NF - 2); correlation = \$(NF - 1)
                 lines++; bad += !($1) } END { exit bad || !lines }"
}

# restores FILE CONDITION [OPTION]...: shreds and orders with the options, and scores.
restores() {
    pnmshred "${@:3}" "$1" | pnmeigenorder "${@:3}" | pnmorderscore "${@:3}" "$1" - | scores "$2"
}

EXACT='neighbours == 1 && placed == 1'

@test "the cat and the wall come back exactly, from any shuffle" {
    for seed in 1 2 3; do
        for image in "$CAT" "$WALL"; do
            pnmshred --seed $seed "$image" | pnmeigenorder | pnmorderscore "$image" - | scores "$EXACT"
        done
    done
}

@test "the textbook method nearly restores the cat, and fails on the wall" {
    pnmshred "$CAT" | pnmeigenorder -v --method spectral 2>log | pnmorderscore "$CAT" - |
        scores 'neighbours > 0.93 && placed == 1'
    grep -q 'lambda 2 = 6.553e-05' log
    pnmshred "$WALL" | pnmeigenorder --method spectral | pnmorderscore "$WALL" - |
        scores 'neighbours > 0.14 && neighbours < 0.19'
}

@test "rows, and both axes at once" {
    restores "$CAT" "$EXACT" --axis rows
    restores "$CAT" "$EXACT" --axis both
}

@test "16 bits, a narrow range, a hot pixel, alpha and bilevel" {
    pamdepth 65535 "$CAT" >deep
    restores deep "$EXACT"
    pamfunc -divisor 100 deep | pamfunc -adder 30000 >dim
    restores dim "$EXACT"
    pamfunc -divisor 400 deep | pnmpaste <(ppmmake -maxval 65535 white 1 1) 200 100 >hot
    restores hot "$EXACT"
    pgmmake 1 451 300 | pamstack -quiet -tupletype RGB_ALPHA "$CAT" - >alpha
    restores alpha "$EXACT"
    ppmtopgm "$CAT" | pamditherbw -threshold -value 0.2 | pamtopnm >bilevel
    restores bilevel 'neighbours > 0.75'
}

@test "the order does not depend on the CPU or the threads" {
    pnmshred "$WALL" >shredded
    pnmeigenorder shredded | cmp - <(EIGENPNM_CPU=portable pnmeigenorder --threads 1 shredded)
}

@test "strips come back unmirrored, with their width found or given" {
    for width in 2 7 32 90; do
        pnmshred --strip $width "$CAT" >shredded
        pnmeigenorder -v shredded 2>log | cmp - "$CAT"
        grep -q "strips of $width," log
        pnmeigenorder --strip $width shredded | cmp - "$CAT"
    done
    pnmshred --axis both --strip 64 "$WALL" | pnmeigenorder --axis both | cmp - "$WALL"
    seq 12 | pnmshred --strip 3 | pnmeigenorder --strip 3 | is "$(seq -s / 12)"
}

@test "the narrow strip may lie anywhere, and the key says where" {
    rows 3/0/7/5/1/6/2/4 | pnmpermute --strip 60 - "$CAT" >shredded
    pnmeigenorder --key key shredded | cmp - "$CAT"
    grep -q 'strip=60 narrow=2' key
    pnmpermute key shredded | cmp - "$CAT"
    pnmpermute --inverse key "$CAT" | cmp - shredded
    pnmeigenorder --strip 60 shredded | cmp - "$CAT"
}

@test "pieces of unequal widths come back unmirrored" {
    { seq 300 450 && seq 37 110 && seq 0 36 && seq 190 299 && seq 111 189; } |
        pnmpermute - "$CAT" | pnmeigenorder | cmp - "$CAT"
}

@test "what is in order stays as it is" {
    pnmpad -black -left 9 -right 9 "$CAT" >framed
    pgmmake 0.5 40 30 >flat
    for width in 1 2 3; do pamcut -width $width "$CAT"; done >thin
    for image in "$CAT" "$WALL" framed flat thin; do
        pnmeigenorder "$image" | cmp - "$image"
    done
    pnmeigenorder --method spectral flat | cmp - flat
}

@test "ramps are exact, however short or fine" {
    for shape in '-lr 12 1' '-lr 12 40' '-lr -maxval 65535 700 40' '-diagonal 100 70'; do
        # shellcheck disable=SC2086
        pgmramp $shape >ramp
        restores ramp "$EXACT"
    done
    ppmrainbow -norepeat -width 200 -height 30 red green blue >rainbow
    restores rainbow "$EXACT"
}

@test "the frames of a pan" {
    for left in $(seq 0 49); do pamcut "$left" 100 64 48 "$CAT"; done >video
    restores video "$EXACT" --axis images
    refuses 'but the first image is 64x48x3' pnmeigenorder --axis images video "$WALL"
}

@test "components are each ordered, and joined at their nearest ends" {
    for method in auto spectral path; do
        rows 0/100/1/101/2/102 | pnmeigenorder -k 2 --method $method | is 0/1/2/100/101/102
    done
    rows 21/0/10/20/1/11/13/23/3 | pnmeigenorder -k 1 --method spectral |
        is 0/1/3/10/11/13/20/21/23
}

@test "names are kept, copies stay together, and the direction is the input's" {
    rows 'c 2/a 0/b 1' | pnmeigenorder | is 'c 2/b 1/a 0'
    rows 'a 1/b 5/c 1/d 3/e 5/f 9' | pnmeigenorder | is 'a 1/c 1/d 3/b 5/e 5/f 9'
    rows 1/3/2/4/5 | pnmeigenorder | is 1/2/3/4/5
    rows 5/3/4/2/1 | pnmeigenorder | is 5/4/3/2/1
}

@test "a curve in 50 dimensions: exact when clean, and in global order when noisy" {
    numpy '
random = np.random.default_rng(5)
curve = np.sin(np.sort(random.random((1000, 1)), 0) * random.uniform(1, 9, 50) + random.uniform(0, 7, 50))
for name, level in ("clean", 0), ("light", 0.02), ("heavy", 0.4):
    np.save(name, curve + level * random.normal(size=curve.shape))'
    restores clean.npy "$EXACT"
    restores light.npy 'correlation > 0.999'
    restores heavy.npy 'correlation > 0.995'
    pnmshred heavy.npy | pnmeigenorder -v 2>&1 >/dev/null | grep 'method: the eigenmap'
}

@test "a path crosses the gaps in a spiral, and does not jump between its turns" {
    numpy '
t = np.cumsum(np.where(np.arange(600) % 25, 1, 14))
t = t / t[-1]
np.save("spiral", (0.3 + t[:, None]) * np.c_[np.cos(13 * t), np.sin(13 * t)])'
    restores spiral.npy "$EXACT"
}

@test "counts are sorted by the first axis of correspondence analysis" {
    numpy '
random = np.random.default_rng(6)
bumps = np.exp(-((random.random((60, 1)) - random.random(40)) ** 2) / 0.02)
counts = random.poisson(bumps * random.uniform(1, 30, (60, 1)))
np.savetxt("counts", counts, "%d")
across, down = np.sqrt(counts.sum(1)), np.sqrt(counts.sum(0))
u, _, v = np.linalg.svd(counts / np.outer(across, down))
np.savetxt("sorted", counts[np.argsort(u[:, 1] / across)][:, np.argsort(v[1] / down)], "%d")'
    pnmeigenorder --axis both counts | pnmorderscore --axis both sorted - | scores "$EXACT"
}

@test "empty rows and separate blocks in a table of counts" {
    rows 'a 1 1 0 0/x 0 0 1 1/o 0 0 0 0/b 1 0 0 0/y 0 0 0 1/p 0 0 0 0' | pnmeigenorder |
        awk '!/^#/ { printf "%s", $1 }' | grep -E '^(ab|ba|xy|yx|op){3}$'
}

@test "a distance matrix is ordered both ways, with one key" {
    rows ',c,d,a,b/c,0,4,3,2/d,4,0,7,6/a,3,7,0,1/b,2,6,1,0' >distances
    pnmeigenorder --distances --key key --to csv distances >sorted
    tail -n 4 sorted | is 'd,0,4,6,7/c,4,0,2,3/b,6,2,0,1/a,7,3,1,0'
    head -n 1 sorted | grep -q ',d,c,b,a$'
    is 1/0/3/2 <key
    pnmpermute --to csv key distances | cmp - sorted
}

@test "what is no distance matrix is refused" {
    refuses 'needs a square matrix' pnmeigenorder --distances <(rows '0 1 2/1 0 3')
    refuses 'distances are symmetric' pnmeigenorder --distances <(rows '0 1/2 0')
    refuses 'are these similarities' pnmeigenorder --distances <(rows '1 0.3/0.3 1')
    exits 2 'not strips' pnmeigenorder --method spectral --strip 8 "$CAT"
}

@test "many rows need no matrix of all pairs" {
    skip_under_sanitizers
    numpy 't = np.linspace(0, 5, 12000); np.save("arc", np.c_[np.cos(t), np.sin(t)])'
    pnmshred -o shredded.npy arc.npy
    [ "$(peak_mib pnmeigenorder -o sorted.npy shredded.npy)" -lt 120 ]
    pnmorderscore arc.npy sorted.npy | scores "$EXACT"
}

@test "strips of a faint picture are found, and matching margins do not roll one round" {
    pamfunc -multiplier 0.25 "$CAT" | pamenlarge 2 | pamcut -width 500 -height 400 >faint
    pnmpad -white -left 3 -right 2 "$CAT" | pnmpad -black -top 1 -bottom 1 >framed
    for width in 8 24; do
        pnmshred --strip $width faint | pnmeigenorder | cmp - faint
        pnmshred --strip $width framed | pnmeigenorder | cmp - framed
    done
}

@test "distances that level off still give the line" {
    numpy 'i = np.arange(60); np.savetxt("line", np.minimum(abs(i[:, None] - i), 3), "%d")'
    for seed in 1 2 3 4 5 6; do
        seq 0 59 | pnmshred --seed $seed >key
        pnmpermute --axis both key line | pnmeigenorder --distances | is "$(data <line)"
    done
}

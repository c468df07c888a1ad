load common

filters() {
    (cd "$TOP/filters" && printf '%s\n' *.c | sed 's/\.c$//')
}

# The "$ " lines of a page or of the README, with the indented lines that continue them.
examples() {
    awk '/^(\.Bd -literal|```console)/ { inside = 1; next }
        /^(\.Ed|```)/ { inside = command = 0 }
        inside { command = sub(/^\$ /, "") || (command && /^ /) }
        command' "$1" | sed 's/\\&//g; s/\\-/-/g; s/\\(aq/'\''/g; s/\\e/\\/g'
}

# The files that examples may name: the faces are ten noisy views of each of four patterns.
make_example_files() {
    install -m 644 "$CAT" "$WALL" .
    numpy 'random = np.random.default_rng(1)
people = np.kron(random.uniform(40, 215, (4, 4, 4)), np.ones((4, 4)))
with open("faces.pgm", "wb") as faces, open("faces.labels", "w") as labels:
    for i in range(40):
        face = (people[i % 4] + random.normal(0, 8, (16, 16))).clip(0, 255).astype(np.uint8)
        faces.write(b"P5\n16 16\n255\n" + face.tobytes())
        print("person", i % 4 + 1, sep="", file=labels)
with open("table.csv", "w") as table:
    print("name,length,width,height,weight", file=table)
    for i in range(12):
        print(f"item{i + 1}", *random.uniform(1, 9, 4).round(2), sep=",", file=table)'
}

run_examples() {
    mkdir files
    (cd files && make_example_files)
    local page folder status=0
    for page; do
        folder=$(basename "$page")
        cp -R files "$folder"
        examples "$page" >"$folder.sh"
        # head may end a pipeline early, which is no fault of the filter before it.
        sed -i 's/| *head\b\([^|]*\)$/| { head\1; cat >\/dev\/null; }/' "$folder.sh"
        if [[ ! -s $folder.sh && $folder != *.5 ]]; then
            echo "$folder has no examples"
            status=1
        elif ! (cd "$folder" && bash -ex -o pipefail "../$folder.sh" </dev/null >../out 2>../trace); then
            echo "$folder:" && tail -n 8 trace
            status=1
        fi
    done
    return $status
}

@test "the examples of the filters' pages run" {
    run_examples "$TOP"/man/*.1
}

@test "the examples of the overview, the formats and the README run" {
    run_examples "$TOP"/man/*.[57] "$TOP/README.md"
}

# The flags that a page marks up, as they are typed.
flags() {
    awk '/^\./ {
        flag = 0
        for (i = 1; i <= NF; i++)
            if ($i ~ /^\.?Fl$/) flag = 1
            else if ($i ~ /^\.?[A-Z][a-z][a-z]?$/) flag = 0
            else if (flag && $i ~ /^-?[a-zA-Z]/) print "-" $i
    }' "$@" | sort -u
}

options() {
    "$1" --list-options | awk -F ';' '{ print "--" $1, $2 ? "-" $2 : "" }'
}

@test "a page names every option of its filter, and every word that it takes" {
    for filter in $(filters); do
        flags "$TOP/man/$filter.1" >named
        printf '%s\n' --threads --verbose --quiet --help --version >>named
        options "$filter" | awk -v filter="$filter" 'NR == FNR { named[$1]; next }
            !($1 in named || $2 in named) { print filter ": the page lacks " $1 }' named -
        for word in $("$filter" --list-options | awk -F ';' '$3 == "WORD" { print $4 }'); do
            grep -qw -- "$word" "$TOP/man/$filter.1" "$TOP/man/eigenpnm.7" ||
                echo "$filter: the page lacks $word"
        done
    done | diff - /dev/null
}

@test "a page lists no option that its filter lacks, and the overviews none that no filter has" {
    for filter in $(filters); do
        options "$filter" | tr ' ' '\n' | tee -a all | sort -u >own
        sed -n '/^\.It Fl/p; /^It also takes/,/^\.Xr /p; /^\.Sh SYNOPSIS/,/^\.Sh /p' "$TOP/man/$filter.1" | flags |
            comm -23 - own | sed "s/^/$filter has no /"
    done | diff - /dev/null
    flags "$TOP"/man/*.[57] | comm -23 - <(sort -u all) | diff - /dev/null
}

@test "every filter's page has its sections, and the overview and the README lead to it" {
    for filter in $(filters); do
        for heading in 'S[sh] .*memory' 'Sh EXIT STATUS' 'Sh EXAMPLES'; do
            grep -qi "^\.$heading" "$TOP/man/$filter.1" || echo "$filter.1 lacks $heading"
        done
        grep -q "^\.It Xr $filter 1" "$TOP/man/eigenpnm.7" || echo "eigenpnm.7 lacks $filter"
        grep -qF "(man/$filter.1)" "$TOP/README.md" || echo "README.md lacks $filter"
    done | diff - /dev/null
}

@test "references lead somewhere" {
    sed -n 's/^\.\(It \)\?Xr \(pnm[^ ]\+\|eigenpnm\) \([157]\).*/\2.\3/p' "$TOP"/man/*.[157] | sort -u |
        while read -r page; do
            [ -e "$TOP/man/$page" ] || command -v "${page%.1}" >/dev/null || echo "no $page"
        done | diff - /dev/null
    grep -o ']([^)]*)' "$TOP/README.md" | tr -d '])(' | (cd "$TOP" && xargs ls) >/dev/null
}

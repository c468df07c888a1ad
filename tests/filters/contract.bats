# What every filter promises. The list is that of the installed programs, so a new one is tested too.
# shellcheck disable=SC2317,SC2016 # each test defines a check that `each` calls, some through bash -c
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    for seed in 1 2 3 4 5 6; do noise 6 5 $seed; done >images
    noise 6 5 1 >one
    printf '%s\n' a b a b a b >labels
    pnmvec --labels labels images >labelled
    pnmpca-fit -k 2 images >model
    pnmpca-encode model images >codes
    pnmpca-fit --partial images >partial
    pnmpca-show --components model >basis
    pnmshred --key key one >/dev/null
}

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    cp "$BATS_FILE_TMPDIR"/[a-z]* .
}

# each CHECK: calls CHECK with $program, its good input in $input, and the command before it in $run.
each() {
    local programs
    mapfile -t programs < <(grep -o 'filters/[a-z-]*' "$TOP/filters/local.mk" | cut -d / -f 2)
    [ "${#programs[@]}" -eq "$(find "$TOP/filters" -name '*.c' | wc -l)" ]
    for program in "${programs[@]}"; do
        input=images run=("$program")
        case $program in
        pnmaffine | pnmlstsq) run+=(basis) ;;
        pnmdist) run+=(one) ;;
        pnmkron) run+=(--kernel '1 2 1') ;;
        pnmknn | pnmorderscore) run+=(images) ;;
        pnmpca-decode) run+=(model) input=codes ;;
        pnmpca-encode | pnmpca-residual) run+=(model) ;;
        pnmpca-merge) input=partial ;;
        pnmpca-show) input=model ;;
        pnmpermute) run+=(key) ;;
        pnmplot) input=codes ;;
        pnmprobe) input=labelled ;;
        pnmstat) run+=(--mean) ;;
        esac
        echo "# $program"
        "$1"
    done
}

# fails STATUS COMMAND...: it says why, under its own name, and writes nothing.
fails() {
    exits "$1" "$program: " "${@:2}"
    [ ! -s refused.out ]
}

@test "--help and --version answer on standard output" {
    check() {
        "$program" --help 2>errors | grep -q "^Usage: $program "
        "$program" --version 2>>errors | grep -qE "^$program \(eigenpnm\) [0-9]"
        [ ! -s errors ]
        fails 1 bash -c "$program --help >/dev/full"
    }
    each check
}

@test "a bad option, or a number out of range, is bad usage" {
    check() {
        fails 2 "${run[@]}" --no-such-option "$input"
        fails 2 "${run[@]}" "$input" --threads
        while IFS=';' read -r name _ argument _; do
            case $argument in
            N* | F | V | L | DB | SIZE)
                for number in -1 1e999 1x ''; do
                    fails 2 "${run[@]}" "--$name=$number" "$input"
                done
                ;;
            esac
        done < <("$program" --list-options)
    }
    each check
}

@test "a file, -, -- and -o give the same bytes, run after run" {
    check() {
        "${run[@]}" "$input" >expected 2>errors
        [ -s expected ] && [ ! -s errors ] || return
        "${run[@]}" - <"$input" | cmp - expected
        cp "$input" ./-x
        "${run[@]}" -- -x | cmp - expected
        "${run[@]}" -v -o /dev/stdout "$input" | cmp - expected
        "${run[@]}" -o written "$input"
        cmp written expected
    }
    each check
}

@test "a missing file, a folder, empty input and cut-off input are refused" {
    check() {
        fails 1 "${run[@]}" absent
        grep -q absent refused.err
        fails 1 "${run[@]}" .
        fails 1 "${run[@]}" - </dev/null
        head -c -3 "$input" >short
        fails 1 "${run[@]}" short
        grep -q short refused.err
    }
    each check
}

@test "a second image is never ignored" {
    check() {
        [ "$input" = images ] || return 0
        "${run[@]}" images >all
        head -c "$(($(wc -c <images) - $(wc -c <one)))" images >fewer
        if [ "$program" = pnmorderscore ]; then
            exits 1 'no partner' "${run[@]}" fewer
        else
            "${run[@]}" fewer >some
            run -1 cmp some all
        fi
    }
    each check
}

@test "a full disk and a closed pipe are failures" {
    mkfifo pipe
    check() {
        fails 1 bash -c '"$@" >/dev/full' - "${run[@]}" "$input"
        grep -q 'No space left' refused.err
        # The pipe is opened for writing while it has a reader, which then goes.
        fails 1 bash -c 'trap "" PIPE; exec 8<>pipe 9>pipe 8<&-; "$@" >&9' - "${run[@]}" "$input"
        run -141 bash -c 'exec 8<>pipe 9>pipe 8<&-; env --default-signal "$@" >&9' - "${run[@]}" "$input"
    }
    each check
}

@test "-o keeps the old file on failure, also where it names the input" {
    check() {
        mkdir "$program.d"
        head -c -3 "$input" | tee short >"$program.d/old"
        fails 1 "${run[@]}" -o "$program.d/old" "$program.d/old"
        cmp short "$program.d/old"
        cp "$input" "$program.d/old"
        fails 1 bash -c '(ulimit -f 0; exec "$@") 2>&1 | cat >&2; exit "${PIPESTATUS[0]}"' - \
            "${run[@]}" -o "$program.d/old" "$program.d/old"
        cmp "$input" "$program.d/old"
        "${run[@]}" -o "$program.d/old" "$program.d/old"
        "${run[@]}" "$input" | cmp - "$program.d/old"
        [ "$(ls -A "$program.d")" = old ]
        fails 1 "${run[@]}" -o nowhere/new "$input"
    }
    each check
}

@test "the output of a filter that failed is refused" {
    check() {
        { cat "$input" && printf '\neigenpnm:FAILED:this-output-is-incomplete\n'; } >marked
        fails 1 "${run[@]}" marked
        grep -q 'the filter that wrote it failed' refused.err
    }
    each check
}

@test "under ulimit -v a filter works or says why not" {
    skip_under_sanitizers
    check() {
        "${run[@]}" "$input" >expected
        for kib in 70000 150000 220000 400000 1200000; do
            status=0
            (ulimit -v "$kib" && exec timeout 20 "${run[@]}" "$input") >limited 2>errors || status=$?
            if [ "$status" -eq 0 ]; then
                cmp limited expected
            else
                cat errors
                [ "$status" -eq 1 ] && [ "$kib" -lt 400000 ] && [ ! -s limited ] || return
            fi
        done
    }
    each check
}

@test "a header that lies costs no memory, and one past the limit is refused" {
    skip_under_sanitizers
    check() {
        for header in 'P5 40000 40000 255 ' 'P6 700000000 1 65535 ' 'P1 2000000000 1 ' \
            'P5 2000000000 2000000000 255 ' 'P5 10000000 1 255 ' 'P5 80 80 255 '; do
            printf '%s\1' "$header" >liar
            fails 1 /usr/bin/time -q -f %M -o peak "${run[@]}" liar
            [ "$(<peak)" -lt 40000 ]
        done
    }
    each check
}

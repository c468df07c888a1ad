load common

# make install and make uninstall, into a folder that stands for the root.
staged() {
    env -u MAKEFLAGS -u MAKELEVEL make -s -C "$BUILD" DESTDIR="$1" "$2" \
        bindir=/usr/bin datadir=/usr/share mandir=/usr/share/man >/dev/null
}

setup_file() {
    export ROOT=$BATS_FILE_TMPDIR/root
    staged "$ROOT" install
}

# What bash offers for the last of these words; "files" if it falls back on file names.
bash_offers() {
    # shellcheck disable=SC2016 # for the inner shell
    bash -c '. "$0/usr/share/bash-completion/completions/$1"
        compopt() { COMPREPLY=(files); }
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        $(complete -p "$1" | cut -d " " -f 3) "$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[*]}"' "$ROOT" "$@"
}

# The line after a Tab, in a real zsh on a pseudo-terminal.
zsh_completes() {
    zsh -f -s "$ROOT/usr/share/zsh/site-functions" "$@" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; bindkey -e"
zpty -w shell 'keep() { print -r -- $BUFFER >>lines; BUFFER= }; zle -N keep; bindkey "^B" keep; print RE${:-ADY}'
zpty -r shell screen '*READY*'
for line in ${@:2}; zpty -w -n shell $line$'\t\C-b'
zpty -w shell exit
while zpty -r shell screen; do :; done
END
    sed 's/ *$//' lines
}

@test "every filter is installed with its page and its completion" {
    for source in "$TOP"/filters/*.c; do
        filter=$(basename "$source" .c)
        "$ROOT/usr/bin/$filter" --version | grep -q "^$filter (eigenpnm) "
        [ -s "$ROOT/usr/share/man/man1/$filter.1" ]
        [ "$(bash_offers "$filter" --vers)" = --version ]
        grep -q "^#compdef.* $filter\( \|\$\)" "$ROOT/usr/share/zsh/site-functions/_eigenpnm"
    done
    [ -s "$ROOT/usr/share/man/man5/eigenpnm.5" ]
    [ -s "$ROOT/usr/share/man/man7/eigenpnm.7" ]
}

@test "all of samples/ is installed, and the demo runs from there" {
    diff -r -x local.mk -x demo.png -x '*-results' "$TOP/samples" "$ROOT/usr/share/eigenpnm/samples"
    PATH=$ROOT/usr/bin:$PATH "$ROOT/usr/share/eigenpnm/samples/demo" 'my pictures' >said
    grep -qF "$PWD/my pictures" said
    for picture in demo unshred compress pca spectrum scree; do
        pngtopam "my pictures/$picture.png" >/dev/null
    done
    cmp 'my pictures/restored.ppm' "$CAT" || pamflip -lr 'my pictures/restored.ppm' | cmp - "$CAT"
}

@test "uninstall leaves no file" {
    cp -a "$ROOT" root
    staged "$PWD/root" uninstall
    find root ! -type d | diff - /dev/null
}

@test "bash completes options, their words, and files" {
    [ "$(bash_offers pnmvec --str)" = --stride ]
    [ "$(bash_offers pnmvec --by '')" = 'image column row pixel' ]
    [ "$(bash_offers pnmvec --by = c)" = column ]
    [ "$(bash_offers pnmvec --order =)" = 'hwc chw whc cwh' ]
    [ "$(bash_offers pnmvec --patch '')" = '' ]
    [ "$(bash_offers pnmpca-fit -o '')" = files ]
    [ "$(bash_offers pnmpca-fit --scale '')" = files ]
}

@test "zsh completes options, their words, and files" {
    touch picture.pgm
    zsh_completes 'pnmvec --str' 'pnmvec --by co' 'pnmsvd -k 1,2 --part=le' 'pnmplot -o pi' 'pnmsvd pi' |
        is 'pnmvec --stride=/pnmvec --by column/pnmsvd -k 1,2 --part=left-null/pnmplot -o picture.pgm/pnmsvd picture.pgm'
}

@test "bootstrap names what is missing where it cannot install it" {
    mkdir bin
    ln -s "$(command -v bash)" "$(command -v dirname)" "$(command -v grep)" bin
    printf '#!/bin/sh\necho 1000\n' >bin/id
    chmod +x bin/id
    refuses 'gcc g++ make autoconf' env PATH="$PWD/bin" "$TOP/bootstrap" demo
    exits 2 Usage "$TOP/bootstrap"
}

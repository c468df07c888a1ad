load common

@test "with no ridge, the probabilities are the observed shares" {
    rows 'a 0/a 0/a 0/b 0/a 1000/b 1000' | pnmprobe --ridge 0 >probe
    rows '0/1000' | pnmaffine --softmax probe | near '0.75 0.25/0.5 0.5' 1e-7
    refuses separable pnmprobe --ridge 0 <(rows 'a 0/b 1')
}

@test "two points get the weight w for which L w = 2 / (1 + exp(2 w))" {
    # w = 1/2 at L = 4 / (1 + e).
    rows 'no -1/yes 1' | pnmprobe --ridge 1.0757656854799804 | near 'no 0 -0.5/yes 0 0.5' 1e-7
}

@test "class names come back, whatever they hold" {
    rows 'kind,x/"big cat",0/#3,10/10,20/9,30' | pnmprobe --label-columns kind >probe
    rows '0/10/20/30' | pnmaffine --classify --to csv probe | is 'predicted/"big cat"/"#3"/10/9'
}

@test "a probe of images remembers their shape and maxval" {
    for seed in 1 2 3 4; do noise 6 4 "$seed"; done >train.pgm
    rows 'a/b/a/c' >labels
    pnmprobe --labels labels train.pgm >probe
    pnmaffine --score --labels labels probe train.pgm | is 1
    noise 6 4 9 | pamdepth 65535 | pnmaffine probe | near "$(noise 6 4 9 | pnmaffine probe | data)"
    refuses 'has shape 4x6x1, but probe has 6x4x1' pnmaffine probe <(noise 4 6 1)
}

@test "a probe of codes refuses other codes, and a damaged probe is refused" {
    rows 'a 1 2/b 3 5/a 8 2/b 0 9' >t
    pnmpca-fit t >model
    pnmpca-encode --whiten model t >codes
    pnmprobe codes >probe
    pnmaffine --score probe codes | is 1
    refuses 'not whitened' pnmaffine probe <(pnmpca-encode model t)
    refuses 'another model' pnmaffine probe <(pnmpca-encode --whiten <(pnmpca-fit --scale t) t)
    head -n -1 probe >short
    refuses short: pnmaffine short codes
    refuses 'version 2' pnmaffine <(sed s/version=1/version=2/ probe) codes
}

@test "rows without classes are refused" {
    refuses 'has no labels' pnmprobe <(rows '1/2')
    refuses 'only one class' pnmprobe <(rows 'a 1/a 2')
    refuses '1001 classes in 1001 rows' pnmprobe <(seq 1001 | sed 's/.*/n& &/')
}

@test "a label column that is named is the class" {
    rows 'site,x,kind/p,0,1/q,1,1/p,9,2/q,10,2' >table
    pnmprobe -q --label-columns kind table >probe
    pnmaffine -q --score --label-columns kind probe table | is 1
    pnmknn -q --classify --label-columns kind table table | awk '!/^#/ { print $NF }' | is 1/1/2/2
}

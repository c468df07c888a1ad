load common

@test "neighbours come nearest first, with ties by index" {
    rows '0 0/3 4/-3 4/3 4' >train
    rows 'p 3 4/q 0 8' | pnmknn train | is 'p 1 0/q 1 5'
    rows 'p 3 4/q 0 8' | pnmknn -k 3 train | is 'p 1 0/p 3 0/p 0 5/q 1 5/q 2 5/q 3 5'
    refuses 'has only 4 rows' pnmknn -k 5 train train
    refuses 'has 3 columns, but train has 2 columns' pnmknn train <(rows '1 2 3')
}

@test "each metric ranks in its own way" {
    rows '2 2/3 0/10 1/1 0.5' >train
    rows '0 0' | pnmknn -k 3 --metric l1 train | is '3 1.5/1 3/0 4'
    rows '1 0' | pnmknn -k 2 --metric dot train | is '2 10/1 3'
    rows '1 0' | pnmknn -k 2 --metric cosine train | near '1 1/2 0.9950371902099892'
    rows '3 0' | pnmknn -k 2 --metric psnr --maxval 10 train | near '1 inf/3 16.726410656136697'
    rows '9 0' | pnmknn --covariance-file <(rows '36 0/0 0.01') train | near '1 1'
    refuses 'row 1 is all zeros' pnmknn --metric cosine train <(rows '0 0')
}

@test "far, huge and tiny rows find the right neighbour" {
    rows '1e12 3' | pnmknn <(rows '0 0/1e12 0/1e12 2') | is '2 1'
    rows 4e200 | pnmknn --digits 9 <(rows '0/3e200/9e200') | is '1 1e+200'
    rows '1 4e-200' | pnmknn --digits 9 <(rows '1 0/1 3e-200/1 9e-200') | is '1 1e-200'
}

@test "the vote goes to the most, and a tie to the nearest" {
    rows 'far 0/far 1/near 5/near 20' >train
    rows 4 | pnmknn --classify train | is near
    rows 'q 4' | pnmknn -k 3 --classify train | is 'q far'
    rows '4/2' | pnmknn -k 4 --classify train | is near/far
}

@test "the score counts right classes, and refuses labels that are not classes" {
    rows 'a 0/b 10' >train
    rows 'a 1/b 2/b 9/c 0' | pnmknn --score train | is 0.5
    refuses 'shares no class' pnmknn --score train <(rows 'x 1')
    refuses 'no labels to score' pnmknn --score train <(rows 1)
    refuses 'give --train-labels' pnmknn --classify <(rows 0/1) <(rows 1)
}

@test "images meet at the maxval of the training rows" {
    for seed in 1 2 3; do noise 8 8 "$seed"; done >train.pgm
    rows 'a/b/c' >labels
    noise 8 8 2 | pamdepth 65535 | pnmknn train.pgm | is '1 0'
    pnmknn --score --train-labels labels --labels labels train.pgm train.pgm | is 1
}

@test "codes of another model, whitening or skip are refused" {
    rows '1 2 0/3 5 1/8 2 7/0 0 9' >t
    pnmpca-fit t >model
    pnmpca-encode -k 2 model t >train
    pnmknn train train | is '0 0/1 0/2 0/3 0'
    refuses whitened pnmknn train <(pnmpca-encode -k 2 --whiten model t)
    refuses 'skip other' pnmknn train <(pnmpca-encode --skip 1 model t)
    refuses 'another model' pnmknn train <(pnmpca-encode -k 2 <(pnmpca-fit --scale t) t)
    refuses 'stored pca-model' pnmknn model t
}

@test "a pruned search of patches gives the same on any kernel and thread count" {
    pnmvec --patch 8 --stride 4 "$WALL" >train
    pamflip -tb "$WALL" | pnmvec --patch 8 >queries
    pnmknn -v -k 2 train queries >found 2>log
    grep -q '[1-9][0-9]* by pruning' log
    EIGENPNM_CPU=portable pnmknn --threads 1 -k 2 train queries | cmp - found
}

@test "queries need not have the class, and a doubtful class is named" {
    rows 'id,x,grade/p,0,1/q,10,2' >train
    pnmknn --classify --label-columns grade train <(rows 'x/9/1') | is '2/1'
    pnmvec --label-columns grade train >labelled
    exits 0 "the class is the first label column, 'id'" pnmknn --score labelled labelled
}

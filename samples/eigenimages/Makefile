# How many principal components does recognition need? Accuracy against their count, by the nearest
# neighbour and by a linear probe. The data is generated digits, unless you give one of
#   FASHION=/usr/share/datasets/fashion-mnist   from Debian's dataset-fashion-mnist
#   FACES=FOLDER                                a folder of images of one size for each person
include $(dir $(lastword $(MAKEFILE_LIST)))../common.mk
include $(HERE)/data.mk

# In rising order.
RANKS = 1 2 5 10 20 40 50
SHARDS = 4

all: $(addprefix $O/,accuracy.png eigenimages.png codes.png)

$O/model.pca: $O/train.pnm $(call settings,RANKS)
	pnmpca-fit -k $(lastword $(RANKS)) $< >$@
$O/eigenimages.png: $O/model.pca
	{ pnmpca-show --mean $< | pnmunvec; \
	  pnmpca-show --components $< | $(call first,11) | pnmunvec; } | $(SHEET) 6 mean pc{1..11} >$@

# $(call codes,SET,OPTIONS)
codes = pnmpca-encode $2 --labels $O/$1.labels $O/model.pca $O/$1.pnm
DATA = $(addprefix $O/,model.pca train.labels test.pnm test.labels)

$O/codes.png: $(DATA)
	$(call codes,test,-k 2) | pnmplot -o $@
$O/nearest-%: $(DATA)
	pnmknn --score --digits 4 <($(call codes,train,-k $*)) <($(call codes,test,-k $*)) >$@
$O/classifier-%: $(DATA)
	$(call codes,train,-k $* --whiten) | pnmprobe >$@
$O/probe-%: $O/classifier-%
	$(call codes,test,-k $* --whiten) | pnmaffine --score --digits 4 $< >$@

$O/table.txt: $(RANKS:%=$O/nearest-%) $(RANKS:%=$O/probe-%)
	echo '# k nearest probe' >$@
	for k in $(RANKS); do $(BARE) $O/nearest-$$k $O/probe-$$k | xargs echo $$k; done >>$@
$O/accuracy.png: $O/table.txt
	pnmplot -x k -y nearest,probe --y-title accuracy -o $@ $<

# The same model from shards that are fitted apart; parallel --sshlogin would spread them over
# machines. A partial fit is as large as the covariance matrix, so this suits small images.
ifndef FACES
all: $O/sharded.txt
endif
$O/sharded.pca: $O/train.pnm $O/train.labels $(call settings,RANKS SHARDS)
	rm -f $O/shard-*
	images=$$(wc -l <$O/train.labels); each=$$(($$(wc -c <$<) / images)); \
	split -b $$(((images + $(SHARDS) - 1) / $(SHARDS) * each)) $< $O/shard-
	parallel --halt now,fail=1 --keep-order pnmpca-fit --partial --threads 1 ::: $O/shard-* | \
	    pnmpca-merge -k $(lastword $(RANKS)) >$@
# The distance between the two models, component by component.
$O/sharded.txt: $O/model.pca $O/sharded.pca
	pnmdist <(pnmpca-show --components $<) <(pnmpca-show --components $O/sharded.pca) >$@
	@$(BARE) $@ | sort -g | awk 'END { print "Sharded and whole components differ by at most", $$1 }'

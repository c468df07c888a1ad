# Makes train.pnm and test.pnm, each one stream of images, and their .labels, a line an image.
CHOICE := $(call settings,FACES FASHION)

ifdef FACES
# The first half of each person's folder trains, and the rest tests.
PORTRAITS = find $(FACES)/ -mindepth 2 -maxdepth 2 -name '*.p[bgpna]m'
ifeq ($(shell $(PORTRAITS) -print -quit),)
$(error FACES=$(FACES) has no folders of Netpbm images)
endif
# As prerequisites, the files could not have spaces in their names, or be seen to have gone.
CONTENTS := $(shell $(PORTRAITS) -printf '%p %s %T@\n' | sort | cksum)

$O/%.list: $(CHOICE) $(call settings,CONTENTS)
	$(PORTRAITS) | sort -V | \
	    awk -F / '{ file[NR] = $$0; who[NR] = $$(NF - 1); place[NR] = ++count[who[NR]] } \
	    END { for (i = 1; i <= NR; i++) \
	        if ((2 * place[i] <= count[who[i]] + 1 ? "train" : "test") == "$*") print file[i] }' >$@
$O/%.pnm $O/%.labels: $O/%.list
	xargs -d '\n' cat <$< >$O/$*.pnm
	awk -F / '{ print $$(NF - 1) }' $< >$O/$*.labels

else ifdef FASHION
# An IDX file is a header of 16 bytes, or 8 for labels, and then a byte a value.
$O/train.pnm $O/train.labels: IDX = $(FASHION)/train
$O/test.pnm $O/test.labels: IDX = $(FASHION)/t10k
$O/%.pnm $O/%.labels: $(CHOICE)
	gzip -dc $(IDX)-labels-idx1-ubyte.gz | od -An -v -j 8 -t u1 -w1 | tr -d ' ' >$O/$*.labels
	gzip -dc $(IDX)-images-idx3-ubyte.gz | rawtopgm -headerskip 16 784 $$(wc -l <$O/$*.labels) | \
	    pnmvec --by row --to npy | pnmunvec --geometry 28x28 >$O/$*.pnm

else
$O/train.pnm $O/train.labels: SAMPLE = -v seed=1 -v count=1000
$O/test.pnm $O/test.labels: SAMPLE = -v seed=2 -v count=300
$O/%.pnm $O/%.labels: $(HERE)/digits.awk $(CHOICE)
	$(AWK) $(SAMPLE) -v labels=$O/$*.labels -f $< | pamtopnm >$O/$*.pnm
endif

# Shuffle the columns of a photograph, and sort them by one eigenvector of their neighbour graph.
# That fails on a wall, whose distant columns look alike; the default method restores it.
include $(dir $(lastword $(MAKEFILE_LIST)))../common.mk

IMAGE = $(SAMPLES)/chelsea.ppm
WALL = $(SAMPLES)/brick.pgm
NEIGHBOURS = 4

all: $(addprefix $O/,shredded.png restored.png eigenmap.png adjacency.png wall.png)

$O/photo.pnm: $(IMAGE) $(call settings,IMAGE)
	cat $< >$@
$O/wall.pnm: $(WALL) $(call settings,WALL)
	cat $< >$@

$O/%.shredded $O/%.key: $O/%.pnm
	pnmshred --key $O/$*.key $< >$O/$*.shredded
$O/%.spectral: $O/%.shredded $(call settings,NEIGHBOURS)
	pnmeigenorder --method spectral -k $(NEIGHBOURS) $< >$@
$O/%.auto: $O/%.shredded
	pnmeigenorder $< >$@

$O/shredded.png: $O/photo.pnm $O/photo.shredded
	cat $^ | $(SHEET) 2 photograph shredded >$@
$O/restored.png: $O/photo.pnm $O/photo.spectral
	cat $^ | $(SHEET) 2 photograph 'sorted by phi2' >$@
$O/wall.png: $O/wall.pnm $O/wall.shredded $O/wall.spectral $O/wall.auto
	cat $^ | $(SHEET) 2 photograph shredded 'sorted by phi2' 'the default method' >$@

# The key says where each shredded column came from, which the method never sees.
$O/photo.phi: $O/photo.shredded $(call settings,NEIGHBOURS)
	pnmvec --by column $< | pnmeigenmap -m 1 -k $(NEIGHBOURS) >$@
$O/eigenmap.png: $O/photo.key $O/photo.phi $(HERE)/cosine.awk
	paste <($(BARE) $O/photo.key) <($(BARE) $O/photo.phi) | awk -f $(HERE)/cosine.awk | \
	    pnmplot -x position -y half-cosine,phi2 --y-title phi2 -o $@

$O/%.graph: $O/% $(call settings,NEIGHBOURS)
	pnmvec --by column $< | pnmeigenmap --graph -k $(NEIGHBOURS) | \
	    pnmunvec | pnminvert >$@
$O/adjacency.png: $O/photo.shredded.graph $O/photo.spectral.graph
	cat $^ | $(SHEET) 2 'shredded order' 'sorted by phi2' >$@

$O/table.txt: $(addprefix $O/,photo.spectral photo.auto wall.spectral wall.auto)
	echo '# result neighbours placed correlation mirrored' >$@
	for result in $(^F); do \
	    pnmorderscore --digits 4 $O/$${result%.*}.pnm $O/$$result | $(BARE) | sed "s/^/$$result /"; \
	done >>$@

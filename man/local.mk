dist_man_MANS = \
	man/eigenpnm.5 \
	man/eigenpnm.7 \
	man/pnmaffine.1 \
	man/pnmdist.1 \
	man/pnmeigenmap.1 \
	man/pnmeigenorder.1 \
	man/pnmknn.1 \
	man/pnmkron.1 \
	man/pnmlstsq.1 \
	man/pnmorderscore.1 \
	man/pnmpca-decode.1 \
	man/pnmpca-encode.1 \
	man/pnmpca-fit.1 \
	man/pnmpca-merge.1 \
	man/pnmpca-residual.1 \
	man/pnmpca-show.1 \
	man/pnmpermute.1 \
	man/pnmplot.1 \
	man/pnmprobe.1 \
	man/pnmshred.1 \
	man/pnmstat.1 \
	man/pnmsvd.1 \
	man/pnmunvec.1 \
	man/pnmvec.1

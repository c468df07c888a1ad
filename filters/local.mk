# Each is built from the one source file of its name.
bin_PROGRAMS = \
	filters/pnmaffine \
	filters/pnmdist \
	filters/pnmeigenmap \
	filters/pnmeigenorder \
	filters/pnmknn \
	filters/pnmkron \
	filters/pnmlstsq \
	filters/pnmorderscore \
	filters/pnmpca-decode \
	filters/pnmpca-encode \
	filters/pnmpca-fit \
	filters/pnmpca-merge \
	filters/pnmpca-residual \
	filters/pnmpca-show \
	filters/pnmpermute \
	filters/pnmplot \
	filters/pnmprobe \
	filters/pnmshred \
	filters/pnmstat \
	filters/pnmsvd \
	filters/pnmunvec \
	filters/pnmvec

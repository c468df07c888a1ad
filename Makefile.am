AM_CPPFLAGS = -include config.h -I$(srcdir)/lib $(BLAS_CFLAGS)
# No fused multiply-adds of the compiler's choosing: our own loops round alike on every CPU.
AM_CFLAGS = $(WARNINGS) $(C_WARNINGS) -ftree-vectorize -ffp-contract=off -fno-math-errno \
	-fno-trapping-math
AM_CXXFLAGS = $(WARNINGS) -std=c++17 -fno-exceptions
# A filter that needs no BLAS does not load it, and none carries more of libstdc++ than it calls.
AM_LDFLAGS = -Wl,--as-needed -Wl,--gc-sections
LDADD = lib/libeigenpnm.a $(LAPACKE_LIBS) $(BLAS_LIBS) $(CHARCONV_LIBS)
ARFLAGS = cr

EXTRA_DIST = LICENSE NEWS README.md bootstrap lib/README.md
CLEANFILES =

include lib/local.mk
include filters/local.mk
include man/local.mk
include samples/local.mk
include packaging/local.mk
include tests/local.mk

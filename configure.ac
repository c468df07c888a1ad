AC_PREREQ([2.69])
AC_INIT([eigenpnm], [1.0.0])
AC_CONFIG_SRCDIR([filters/pnmvec.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

# netpbm.pc has no usable version, and its -I would shadow our own headers.
AC_CHECK_HEADER([netpbm/pam.h], [], [AC_MSG_ERROR([libnetpbm's headers are missing])])
AC_SEARCH_LIBS([pnm_readpaminit], [netpbm], [], [AC_MSG_ERROR([libnetpbm is missing])])

PKG_CHECK_MODULES([BLAS], [openblas])
BLAS_CFLAGS=`echo "$BLAS_CFLAGS" | sed 's/-I/-isystem /g'`
saved_LIBS=$LIBS
LIBS="$BLAS_LIBS $LIBS"
AC_SEARCH_LIBS([LAPACKE_dsytrd], [lapacke], [], [AC_MSG_ERROR([LAPACKE is missing])])
AS_CASE([$ac_cv_search_LAPACKE_dsytrd], [-l*], [BLAS_LIBS="$ac_cv_search_LAPACKE_dsytrd $BLAS_LIBS"])
LIBS=$saved_LIBS

# Only <charconv> is used. Loading the whole shared library would double a small job's time.
AC_MSG_CHECKING([how to link the C++ library])
CHARCONV_LIBS='-Wl,-Bstatic -lstdc++ -Wl,-Bdynamic'
LIBS="$CHARCONV_LIBS $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [], [CHARCONV_LIBS=-lstdc++])
LIBS=$saved_LIBS
AC_MSG_RESULT([$CHARCONV_LIBS])
AC_SUBST([CHARCONV_LIBS])

# Only "make check" needs it, so it may be installed later; then it is looked up at link time.
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [CMOCKA_LIBS='`$(PKG_CONFIG) --silence-errors --libs cmocka`'])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [turn on strict compiler warnings, as errors])])
WARNINGS='-Wall -Wextra'
AS_IF([test "$enable_werror" = yes],
  [WARNINGS="$WARNINGS -Werror -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings"
   C_WARNINGS='-Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition'])
AC_SUBST([WARNINGS])
AC_SUBST([C_WARNINGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

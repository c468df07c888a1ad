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

# LINK_SMALL(VARIABLE, LIBRARY, FUNCTION, OTHER-LIBRARIES): statically, if that works. We call a few
# small functions of each, and loading the shared library would add a third to a small job's time.
AC_DEFUN([LINK_SMALL],
  [AC_MSG_CHECKING([how to link $2])
   $1='-Wl,-Bstatic $2 -Wl,-Bdynamic'
   LIBS="$$1 $4"
   AC_LINK_IFELSE([AC_LANG_CALL([], [$3])], [], [$1=$2])
   AC_MSG_RESULT([$$1])
   AC_SUBST([$1])])

PKG_CHECK_MODULES([BLAS], [openblas])
BLAS_CFLAGS=`echo "$BLAS_CFLAGS" | sed 's/-I/-isystem /g'`
saved_LIBS=$LIBS
LIBS="$BLAS_LIBS $LIBS"
AC_SEARCH_LIBS([LAPACKE_dsytrd], [lapacke], [], [AC_MSG_ERROR([LAPACKE is missing])])
AS_CASE([$ac_cv_search_LAPACKE_dsytrd], [-l*],
  [LINK_SMALL([LAPACKE_LIBS], [-llapacke], [LAPACKE_dsytrd], [$BLAS_LIBS $saved_LIBS])])
LINK_SMALL([CHARCONV_LIBS], [-lstdc++], [__cxa_get_globals], [$saved_LIBS])
LIBS=$saved_LIBS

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

/* Products of matrices of doubles, on all threads. */
#ifndef LINALG_MULTIPLY_H
#define LINALG_MULTIPLY_H

#include "matrix/matrix.h"

enum orientation { AS_IS, TRANSPOSED };

/* to = left right */
void multiply(struct matrix to, struct matrix left, enum orientation left_as, struct matrix right,
              enum orientation right_as);

/* to += factor left right */
void multiply_add(struct matrix to, double factor, struct matrix left, enum orientation left_as,
                  struct matrix right, enum orientation right_as);

double vector_dot(const double *a, const double *b, size_t length);

/* Safe from overflow and underflow. */
double vector_norm(const double *vector, size_t length);

/* to += factor from */
void vector_add(double *to, double factor, const double *from, size_t length);

#endif

/* The part of a worker that runs the vendor's compiler. */
#ifndef GRT_SERVE_H
#define GRT_SERVE_H

/* Runs jobs until the library hangs up or falls silent. */
void grt_serve(void);

#endif

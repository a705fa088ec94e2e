// bool is a keyword; this is for source shared with C.
#pragma once

#ifndef _Bool
#define _Bool bool
#endif
#define __bool_true_false_are_defined 1

// va_list and its macros are built in.
#pragma once

/* Finds a check that its loop's counter is sure to fail, as in `for (i = 0; i <= 10; i++) a[i]` for
   an array of 10. */
#ifndef RANGER_REPORT_OVERRUN_H
#define RANGER_REPORT_OVERRUN_H

#include "passes/report/failing.h"

bool overrun_is_certain(const check_scan *scan, const ir_check *check);

#endif

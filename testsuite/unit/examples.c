#include "testsuite/unit/examples.h"

const example examples[] = {
    /* Edges and assumptions. */
    {"a_test_splits_a_range", EFFORT_QUICK,
     "int x; if (x < 10) range x: [-INF, 9]; else range x: [10, +INF];"},
    {"a_test_refines_both_operands", EFFORT_QUICK,
     "int x, y; if (x < 5 | y > 20) return; if (x < y) { range x: [5, 19]; range y: [6, 20]; }"},
    {"tests_are_solved_through_chains", EFFORT_QUICK,
     "int x; if ((x - 3) * 2 + 1 < 10) if (x > 0) range x: [1, 7];"},
    {"tests_are_solved_through_casts", EFFORT_QUICK,
     "int x; if (uint(x) - 48 <= 9) range x: [48, 57]; else range x: [-INF, 47][58, +INF];"},
    {"a_widened_test_refines_the_narrow_name", EFFORT_QUICK,
     "byte c; if (long(c) + 10 > 260) range c: [251, +INF];"},
    {"both_halves_of_a_conjunction_hold", EFFORT_QUICK,
     "int x; if (x > 2 & x < 8) range x: [3, 7]; else range x: [-INF, 2][8, +INF];"},
    {"a_disjunction_gives_a_union", EFFORT_QUICK,
     "int x; if (x == 1 | x == 3) range x: [1, 1][3, 3]; "
     "else { range x: [-INF, 0][2, 2][4, +INF]; never x == 1; }"},
    {"a_negation_swaps_the_edges", EFFORT_QUICK,
     "int x, y; if (!(x < 0 | y > 4)) { range x: [0, +INF]; range y: [-INF, 4]; } "
     "else range x: [-INF, +INF];"},
    {"a_stored_condition_refines_its_operands", EFFORT_QUICK,
     "int x; bool small = x < 4; int wide = int(small); if (any(int) > 0) return; "
     "if (wide != 0) range x: [-INF, 3]; else range x: [4, +INF];"},
    {"a_mask_test_gives_known_bits", EFFORT_QUICK,
     "uint x; if ((x & 3) == 0) { never x == 6; maybe x == 8; range x & 7: [0, 0][4, 4]; }"},
    {"a_switch_gives_each_edge_its_cases", EFFORT_QUICK,
     "int x; switch (x) { case 1, 5 to 7: range x: [1, 1][5, 7]; case 2: range x: [2, 2]; "
     "default: range x: [-INF, 0][3, 4][8, +INF]; }"},
    {"a_switch_is_solved_through_its_operand", EFFORT_QUICK,
     "byte c; switch (int(c) - 2) { case 0 to 3: range c: [2, 5]; case -9: range c: []; }"},
    {"earlier_results_are_recomputed", EFFORT_QUICK,
     "int x; int y = x * 3, z = y + 1; if (x >= 0 & x <= 1) { holds y <= 3; holds z >= 1; "
     "never z > 4; maybe z == 4; }"},
    {"a_dereference_implies_non_null_from_there_on", EFFORT_QUICK,
     "ptr p; range p: [0, +INF]; assume p != 0; range p: [1, +INF]; never p + 8 == 0;"},
    {"an_assumption_on_one_arm_ends_at_the_join", EFFORT_QUICK,
     "ptr p; if (any(int) > 0) assume p != 0; maybe p == 0;"},
    {"wide_integers_are_refined", EFFORT_QUICK,
     "u128 x; if (x >> 100 == 0) if (x + 1 < 10) range x: [0, 8];"},
    {"a_contradiction_leaves_no_value", EFFORT_QUICK, "int x; if (x > 5) if (x < 3) range x: [];"},

    /* Joins. */
    {"a_phi_is_the_union_of_its_edges", EFFORT_QUICK,
     "int x; int y = 20; if (x >= 0 & x < 4) y = x; range y: [0, 3][20, 20];"},
    {"a_join_is_the_union_of_its_edges", EFFORT_QUICK,
     "int x; if (any(int) > 0) { if (x != 1) return; } else { if (x < 7 | x > 9) return; } "
     "range x: [1, 1][7, 9]; never x == 4;"},
    {"a_join_after_a_switch_is_the_union_of_the_cases_left", EFFORT_QUICK,
     "int x; switch (x) { case 1: {} case 2: return; case 3: {} default: return; } "
     "range x: [1, 1][3, 3];"},
    {"a_fact_survives_a_loop_that_does_not_define_the_name", EFFORT_QUICK,
     "int x; if (x < 1) return; while (any(int) != 0) { if (x == 5) break; } "
     "range x: [1, +INF];"},
    {"a_flag_stands_for_the_test_that_set_it", EFFORT_FULL,
     "int x; int valid = 0; if (x >= 1 & x <= 6) valid = 1; if (valid == 0) return; "
     "never x > 6; maybe x == 6;"},
    {"one_of_two_holds_once_the_other_fails", EFFORT_FULL,
     "int x, y; if (x < 1 & y < 1) return; if (x < 0) { never y < 1; maybe y < 2; }"},
    {"one_of_two_orders_holds_once_the_other_fails", EFFORT_FULL,
     "int a, b, c; if (a < b | a < c) if (a >= b) { never a >= c; maybe a + 1 == c; }"},
    {"a_repeated_test_picks_the_same_arm", EFFORT_FULL,
     "int x; int y = 0; if (x > 3) y = 7; if (x > 3) never y == 0;"},
    {"a_swap_leaves_two_values_ordered", EFFORT_FULL,
     "int a, b; if (a > b) { int t = a; a = b; b = t; } holds a <= b; open a < b;"},
    {"clamps_keep_a_value_between_variables", EFFORT_FULL,
     "int low, high, x; if (low > high) return; if (x < low) x = low; if (x > high) x = high; "
     "holds x >= low; holds x <= high; open x > low;"},
    {"a_ring_index_stays_below_its_capacity", EFFORT_FULL,
     "uint head, size; if (head >= size) return; uint next = head + 1; "
     "if (next == size) next = 0; holds next < size; open next < size - 1;"},

    /* Relations. */
    {"a_test_orders_its_operands", EFFORT_QUICK,
     "int a, b; if (a < b) { holds b > a; never a == b; } else { holds a >= b; open a > b; }"},
    {"equal_names_share_their_relations", EFFORT_QUICK,
     "int a, b, c; if (a == b) if (b < c) { holds a < c; open a + 1 < c; }"},
    {"unequal_names_sharpen_an_order", EFFORT_QUICK,
     "int a, b; if (a != b) if (a <= b) holds a < b;"},
    {"offsets_add_up_along_a_chain", EFFORT_QUICK,
     "int i, j, n; if (i + 2 < j) if (j < n) { holds i + 3 < n; open i + 4 < n; }"},
    {"unsigned_chains_are_followed", EFFORT_QUICK,
     "uint i, length, size; if (length > size | i >= length) return; holds i < size; "
     "holds i + 1 <= size; open i + 1 < size;"},
    {"an_offset_that_may_wrap_proves_nothing", EFFORT_QUICK,
     "uint i, n; if (i + 2 < n) open i < n;"},
    {"long_chains_are_followed", EFFORT_FULL,
     "int a, b, c, d, e, f; if (a >= b) return; if (b > c) return; if (c >= d) return; "
     "if (d > e) return; if (e >= f) return; holds a + 2 < f; open a + 3 < f;"},
    {"pointers_are_ordered_by_their_offsets", EFFORT_QUICK,
     "ptr p, end; if (p + 4 <= end) { holds p < end; holds p + 3 < end; open p + 4 < end; }"},
    {"orders_cross_casts_that_keep_the_value", EFFORT_QUICK,
     "int i, n; if (i < n) { holds long(i) < long(n); open uint(i) < uint(n); "
     "if (i >= 0) holds uint(i) < uint(n); }"},
    {"a_bounded_sum_bounds_its_terms", EFFORT_FULL,
     "int i, j, n; if (i + j < n) { open i < n; if (j >= 0) holds i < n; }"},
    {"a_size_that_fits_the_rest_fits_the_whole", EFFORT_FULL,
     "uint at, size, length; if (at > length) return; "
     "if (size <= length - at) { holds at + size <= length; open at + size < length; }"},
    {"a_rest_that_may_wrap_proves_nothing", EFFORT_FULL,
     "uint at, size, length; if (size <= length - at) open at + size <= length;"},
    {"an_index_into_a_window_is_inside_the_whole", EFFORT_FULL,
     "uint start, size, length, k; if (start > size) return; "
     "if (length > size - start) return; if (k >= length) return; holds start + k < size; "
     "open start + k < size - 1;"},
    {"a_checked_sum_does_not_wrap", EFFORT_FULL,
     "uint a, b; if (overflows(a + b)) return; holds a + b >= a; open a + b < -1;"},
    {"a_checked_difference_does_not_wrap", EFFORT_FULL,
     "uint a, b; if (overflows(a - b)) return; holds b <= a; open b < a;"},
    {"a_shift_that_may_wrap_proves_nothing", EFFORT_FULL,
     "int x; if (x > 0) open x << 1 > x; if (x > 0 & x < 4) holds x << 1 > x;"},
    {"a_narrow_sum_wraps_before_it_is_widened", EFFORT_FULL,
     "uint a, b; open ulong(a + b) - b == ulong(a); holds a + b - b == a;"},
    {"an_assumption_relates_only_from_there_on", EFFORT_QUICK,
     "int a, b; open a < b; assume a < b; holds a < b;"},
    {"min_and_max_bound_their_operands", EFFORT_FULL,
     "int a, b, c; holds min(a, b) <= a; holds max(a, b) >= b; holds min(a, b) <= max(a, b); "
     "open min(a, b) < a; if (c < a & c < b) holds c < min(a, b);"},
    {"a_magnitude_bounds_its_operand", EFFORT_FULL, "int x; holds abs(x) >= x; open abs(x) > x;"},
    {"a_magnitude_that_wraps_may_be_negative", EFFORT_FULL,
     "int x; if (x < 0) open wrapping(abs(x)) > x;"},
    {"a_remainder_is_below_its_divisor", EFFORT_QUICK,
     "uint x, n; if (n == 0) return; holds x % n < n; holds x % n <= x; open x % n < n - 1;"},
    {"a_signed_remainder_needs_a_positive_divisor", EFFORT_FULL,
     "int x, n; open x % n < n; if (n > 0) holds x % n < n;"},
    {"a_quotient_is_at_most_its_dividend", EFFORT_FULL,
     "uint x, k; holds x / k <= x; holds x >> 1 <= x; open x / 3 < x; "
     "if (x > 0) holds x / 3 < x;"},
    {"a_negative_dividend_is_below_its_quotient", EFFORT_FULL,
     "int x; open x / 2 <= x; if (x < 0) holds x / 2 > x;"},
    {"masks_bound_their_results", EFFORT_FULL,
     "uint x, m; holds (x & m) <= m; holds (x | m) >= x; holds (x & -8) <= x; "
     "open (x & m) < x;"},
    {"rounding_up_does_not_go_down", EFFORT_FULL,
     "uint x; open (x + 3 & -4) >= x; if (x < 12) holds (x + 3 & -4) >= x;"},
    {"a_midpoint_lies_between_its_ends", EFFORT_FULL,
     "uint low, high; if (low >= high) return; uint middle = low + (high - low) / 2; "
     "holds middle >= low; holds middle < high; open middle > low;"},
    {"a_signed_midpoint_lies_between_its_ends", EFFORT_FULL,
     "int low, high; if (low < 0 | low > high) return; int middle = (low + high) / 2; "
     "holds middle >= low; holds middle <= high; open middle < high;"},
    {"a_cell_lies_inside_its_grid", EFFORT_FULL,
     "uint x, y, w, h; if (x >= w | y >= h) return; ulong cells = ulong(h) * w; "
     "ulong index = ulong(y) * w + x; holds index < cells; open index < cells - 1;"},
    {"a_signed_cell_lies_inside_its_grid", EFFORT_FULL,
     "int x, y, w, h; if (x < 0 | x >= w) return; if (y < 0 | y >= h) return; "
     "holds y * w + x < h * w;"},
    {"a_negative_factor_reverses_an_order", EFFORT_FULL,
     "int y, h, w; if (y >= h) return; open y * w <= h * w; if (w >= 0) holds y * w <= h * w;"},
    {"an_order_makes_a_difference_positive", EFFORT_QUICK,
     "int a, b; if (a > b) range a - b: [1, +INF]; else range a - b: [-INF, 0];"},
    {"an_order_keeps_an_unsigned_difference_from_zero", EFFORT_QUICK,
     "uint a, b; if (a > b) range a - b: [1, +INF];"},
    {"intervals_give_orders", EFFORT_QUICK,
     "int a, b; if (a < 5 & b >= 4) { holds a <= b; open a < b; }"},

    /* Cycles. */
    {"a_counter_stays_between_its_start_and_its_limit", EFFORT_QUICK,
     "for (int i = 0; i < 10; i = i + 1) { range i: [0, 9]; } range i: [10, 10];"},
    {"a_counter_may_run_down", EFFORT_QUICK,
     "for (uint i = 10; i > 0; i = i - 1) { range i: [1, 10]; } range i: [0, 0];"},
    {"a_counter_stops_at_a_test_for_equality", EFFORT_QUICK,
     "for (uint i = 0; i != 12; i = i + 1) { range i: [0, 11]; }"},
    {"a_counter_that_misses_its_limit_wraps", EFFORT_QUICK,
     "for (uint i = 0; i != 7; i = i + 2) { maybe i > 7; never i == 9; }"},
    {"a_variable_limit_bounds_a_counter", EFFORT_QUICK,
     "int n; if (n > 100) return; for (int i = 0; i < n; i = i + 1) { range i: [0, 99]; } "
     "range i: [0, 100];"},
    {"a_limit_may_be_the_outer_counter", EFFORT_QUICK,
     "for (int i = 0; i < 10; i = i + 1) { for (int j = 0; j < i; j = j + 1) { range j: [0, 8]; } "
     "}"},
    {"a_later_loop_starts_where_an_earlier_one_ended", EFFORT_QUICK,
     "for (int i = 0; i < 5; i = i + 1) { } for (int j = i; j < 9; j = j + 1) { range j: [5, 8]; "
     "}"},
    {"two_counters_bound_each_other", EFFORT_FULL,
     "int i = 0, j = 12; while (i < j) { range i: [0, 11]; range j: [1, 12]; "
     "if (any(int) > 0) i = i + 1; else j = j - 1; } holds i == j;"},
    {"a_column_wraps_at_its_width", EFFORT_FULL,
     "uint column = 0; while (any(int) != 0) { column = column + 1; "
     "if (column == 12) column = 0; } range column: [0, 11];"},
    {"swapped_phis_keep_their_values", EFFORT_FULL,
     "int a = 1, b = 5; while (any(int) != 0) { int t = a; a = b; b = t; } "
     "range a: [1, 1][5, 5]; maybe a < b;"},
    {"a_relation_does_not_cross_a_back_edge", EFFORT_FULL,
     "int old = 0; while (true) { int x = any(int); maybe old < x; if (x <= old) break; "
     "old = x; }"},
    {"a_binary_search_stays_inside_its_array", EFFORT_FULL,
     "uint n; uint low = 0, high = n; "
     "while (low < high) { uint probe = low + (high - low) / 2; holds probe < n; "
     "open probe < n - 1; if (any(int) < 0) low = probe + 1; else high = probe; } "
     "holds low <= n;"},
    {"a_write_index_trails_its_read_index", EFFORT_FULL,
     "uint n; uint kept = 0; "
     "for (uint i = 0; i < n; i = i + 1) { if (any(int) == 0) continue; holds kept <= i; "
     "holds kept < n; open kept < i; kept = kept + 1; } holds kept <= n;"},
    {"a_search_with_several_exits_ends_within_its_limit", EFFORT_FULL,
     "uint n; for (uint i = 0; i < n; i = i + 1) { if (any(int) == 1) break; "
     "if (any(int) == 2) break; } holds i <= n; open i < n;"},
    {"a_loop_that_tests_last_ends_at_its_limit", EFFORT_FULL,
     "int n; if (n <= 0) return; int i = 0; while (true) { holds i < n; i = i + 1; "
     "if (i == n) break; }"},
    {"a_pointer_walks_up_to_its_end", EFFORT_FULL,
     "ptr start, end; if (start > end) return; "
     "for (ptr p = start; p != end; p = p + 1) { holds p < end; holds p >= start; }"},
    {"a_mirrored_index_is_not_negative", EFFORT_FULL,
     "int n; for (int i = 0; i < n; i = i + 1) { never n - 1 - i < 0; maybe n - 1 - i == 0; }"},
    {"a_variable_keeps_pace_with_the_counter", EFFORT_FULL,
     "int n; int out = 0; for (int i = 0; i < n; i = i + 1) { holds out <= 2 * i; "
     "holds out < 2 * n; out = out + 1; if (any(int) > 0) out = out + 1; }"},
    {"what_is_left_and_what_is_done_add_up", EFFORT_FULL,
     "uint n; uint done = 0; for (uint left = n; left > 0; left = left - 1) { holds done < n; "
     "done = done + 1; }"},
    {"a_sum_is_bounded_by_trips_times_step", EFFORT_QUICK,
     "uint sum = 0; for (int i = 0; i < 6; i = i + 1) { sum = sum + any(byte); } "
     "range sum: [0, 1530];"},
    {"nested_trips_multiply", EFFORT_FULL,
     "int count = 0; "
     "for (int i = 0; i < 3; i = i + 1) { for (int j = 0; j < 4; j = j + 1) { if (any(int) > 0) "
     "count = count + 1; } } "
     "range count: [0, 12];"},
    {"a_sum_may_run_down", EFFORT_FULL,
     "int left = 9; for (int i = 0; i < 4; i = i + 1) { if (any(int) > 0) left = left - 2; } "
     "never left < 1; maybe left == 1;"},
    {"division_by_ten_ends_within_ten_trips", EFFORT_FULL,
     "uint v; int digits = 0; while (true) { digits = digits + 1; v = v / 10; "
     "if (v == 0) break; } range digits: [1, 10];"},
    {"a_shift_by_four_ends_within_eight_trips", EFFORT_FULL,
     "uint v; int digits = 0; for (v = v; v != 0; v = v >> 4) { digits = digits + 1; } "
     "range digits: [0, 8];"},
    {"a_narrow_variable_is_divided_in_a_wider_type", EFFORT_FULL,
     "byte v; int digits = 0; while (v > 0) { v = int(v) / 3; digits = digits + 1; } "
     "range digits: [0, 6];"},
    {"doubling_reaches_its_limit_within_its_logarithm", EFFORT_FULL,
     "int steps = 0; for (int size = 1; size < 14; size = size * 2) { steps = steps + 1; } "
     "never steps > 4;"},
    {"a_product_that_wraps_may_go_on_for_ever", EFFORT_FULL,
     "int steps = 0; for (byte v = 1; v != 0; v = v * 3) { steps = steps + 1; "
     "maybe steps > 12; }"},
    {"a_stride_that_wraps_may_go_on_for_ever", EFFORT_FULL,
     "int steps = 0; for (byte v = 0; v != 1; v = v + 6) { steps = steps + 1; "
     "maybe steps > 50; maybe v % 3 == 1; }"},
    {"a_bit_is_shifted_out_within_the_precision", EFFORT_FULL,
     "int steps = 0; "
     "for (uint bit = any(uint); bit != 0; bit = bit << 1) { steps = steps + 1; } "
     "range steps: [0, 32];"},
    {"clearing_the_lowest_bit_ends_within_the_precision", EFFORT_FULL,
     "uint v; int ones = 0; while (v != 0) { v = v & v - 1; ones = ones + 1; } "
     "range ones: [0, 32];"},
    {"a_stride_need_not_be_a_power_of_two", EFFORT_FULL,
     "for (int day = 0; day < 25; day = day + 7) { never day > 21; maybe day == 21; "
     "range day % 7: [0, 0]; } range day: [28, 28];"},
    {"a_remainder_follows_the_strides_of_a_sum", EFFORT_FULL,
     "byte row, column; uint offset = uint(row) * 6 + uint(column) * 3 + uint(any(bool)); "
     "range offset % 3: [0, 1];"},
    {"a_sum_in_an_inner_loop_waits_for_the_outer_limit", EFFORT_FULL,
     "int n = 1; while (n < 6) { int sum = 0; "
     "for (int i = 0; i < n; i = i + 1) { sum = sum + 1; } maybe sum == 5; n = sum + 1; }"},
    {"an_offset_wraps_only_in_later_rounds", EFFORT_FULL,
     "uint n; "
     "for (uint i = any(uint) & 3; any(int) != 0; i = i - 1) { if (i + 1 <= n) { uint gap = n - i; "
     "maybe i < n; if (gap == 0) i = 0; } }"},

    /* Floating point. */
    {"a_true_comparison_excludes_nan", EFFORT_QUICK,
     "double x; if (x >= 1.0 & x <= 4.0) { range sqrt(x): [1.0, 2.0]; never x != x; } "
     "else maybe x != x;"},
    {"a_false_comparison_keeps_nan", EFFORT_QUICK,
     "double x; if (x < 0.0) return; maybe x >= 0.0; never x < -1.0;"},
    {"a_floating_test_refines_the_integer_that_it_came_from", EFFORT_QUICK,
     "int n; if (double(n) * 0.5 < 2.0) holds n <= 4;"},
    {"a_floating_loop_keeps_its_sign", EFFORT_FULL,
     "double sum = 0.0; while (any(int) > 0) { sum = sum + abs(any(double)); } "
     "never sum < 0.0;"},
};

const unsigned example_count = sizeof examples / sizeof *examples;

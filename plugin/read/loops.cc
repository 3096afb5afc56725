/* Implements ir_loop_host on GCC's loop tree and alias oracle. */
#include "plugin/read/loops.h"

#include "plugin/edit/assertions.h"
#include "plugin/edit/copier.h"
#include "plugin/edit/editor.h"
#include "plugin/read/chains.h"
#include "plugin/read/checks.h"
#include "plugin/read/places.h"
#include "plugin/read/readable.h"

#include "gimplify.h"
#include "tree-affine.h"
#include "tree-dfa.h"
#include "tree-ssa-loop-niter.h"
#include "tree-ssa-propagate.h"

namespace
{

/* No load is hoisted from a loop with more statements than this that write to memory. */
enum { MAX_WRITERS = 64 };
/* The most definitions of the form `p = &q->member` that are followed back from an access. */
enum { MAX_ADDRESS_STEPS = 3 };

unsigned rank_of(basic_block block)
{
    return bb_dom_dfs_in(CDI_DOMINATORS, block);
}

int later_first(const void *a, const void *b)
{
    return int(rank_of((*static_cast<class loop *const *>(b))->header)) -
           int(rank_of((*static_cast<class loop *const *>(a))->header));
}

int dominators_first(const void *a, const void *b)
{
    return int(rank_of(*static_cast<const basic_block *>(a))) -
           int(rank_of(*static_cast<const basic_block *>(b)));
}

bool is_regular(basic_block block)
{
    const class loop *home = block->loop_father;
    return !(block->flags & BB_IRREDUCIBLE_LOOP) && !bb_has_abnormal_pred(block) && home->latch &&
           !home->simduid && EDGE_COUNT(home->header->preds) == 2 && !bb_has_eh_pred(home->header);
}

ir_loop *translate(function_view &view, class loop *source, ir_loop *outer)
{
    basic_block *body = get_loop_body(source);
    bool is_usable = true;
    for (unsigned i = 0; i < source->num_nodes; i++)
        is_usable &= is_regular(body[i]);
    ir_loop *viewed = is_usable ? ARENA_NEW(ir_arena(&view.ir), ir_loop, 1) : nullptr;
    if (viewed) {
        qsort(body, source->num_nodes, sizeof(basic_block), dominators_first);
        ir_block **blocks = ARENA_NEW(ir_arena(&view.ir), ir_block *, source->num_nodes);
        for (unsigned i = 0; i < source->num_nodes; i++)
            blocks[i] = view.block_for(body[i]);
        *viewed = {blocks[0], nullptr,           nullptr,        outer,
                   blocks,    source->num_nodes, !source->inner, source};
    }
    free(body);
    return viewed;
}

void list_loops(ir_function *function, unsigned max_blocks, ir_loop_list *loops)
{
    function_view &view = view_of(function->entry);
    struct visit {
        class loop *source;
        ir_loop *outer;
    };
    auto_vec<visit, 16> pending;
    pending.safe_push({loops_for_fn(view.fun)->tree_root, nullptr});
    while (!pending.is_empty()) {
        const visit next = pending.pop();
        const bool is_small = loop_outer(next.source) && next.source->num_nodes <= max_blocks;
        ir_loop *viewed = is_small ? translate(view, next.source, next.outer) : nullptr;
        if (viewed)
            VECTOR_PUSH(ir_arena(function), *loops, viewed);
        auto_vec<class loop *, 16> inner;
        for (class loop *each = next.source->inner; each; each = each->next)
            inner.safe_push(each);
        inner.qsort(later_first);
        while (!inner.is_empty())
            pending.safe_push({inner.pop(), viewed});
    }
}

unsigned exit_count(const ir_loop *viewed, const ir_block *block)
{
    unsigned count = 0;
    for (edge way : gcc_block(block)->succs)
        count += !flow_bb_inside_loop_p(gcc_loop(viewed), way->dest) && !is_unreachable(way->dest);
    return count;
}

/* The location of the exit test nearest the latch, which is usually that of the `for` or
   `while`. */
location_t location_of(const ir_loop *viewed)
{
    for (basic_block block = gcc_loop(viewed)->latch;
         flow_bb_inside_loop_p(gcc_loop(viewed), block);
         block = get_immediate_dominator(CDI_DOMINATORS, block)) {
        const gimple *last = gsi_stmt(gsi_last_nondebug_bb(block));
        if (last && gimple_has_location(last) && loop_exits_from_bb_p(gcc_loop(viewed), block))
            return location_as_written(last);
    }
    return DECL_SOURCE_LOCATION(current_function_decl);
}

bool accesses_are_watched()
{
    return flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_THREAD);
}

bool list_inputs(const ir_node *load, ir_inputs *inputs)
{
    function_view &view = view_of(load->block);
    gimple *statement = gcc_statement(load);
    if (!is_plain_access(statement, reference_of(load)) ||
        stmt_could_throw_p(view.fun, statement) || accesses_are_watched())
        return false;
    inputs->count = 0;
    ssa_op_iter uses;
    tree used;
    FOR_EACH_SSA_TREE_OPERAND (used, statement, uses, SSA_OP_USE)
        if (inputs->count == MAX_INPUTS || !(inputs->names[inputs->count++] = view.node_for(used)))
            return false;
    return true;
}

/* A store to the same member as the load probably does alias it, so a guard would fail. */
bool is_likely_same(tree loaded, tree stored)
{
    if (TREE_CODE(loaded) == COMPONENT_REF && TREE_CODE(stored) == COMPONENT_REF)
        return TREE_OPERAND(loaded, 1) == TREE_OPERAND(stored, 1);
    return operand_equal_p(loaded, stored, 0);
}

/* The number of bytes that STATEMENT writes at its first argument, if it is a call such as `memcpy`
   with a constant length; otherwise 0. */
int64_t bytes_filled(const gimple *statement)
{
    if (!gimple_call_builtin_p(statement, BUILT_IN_NORMAL))
        return 0;
    switch (DECL_FUNCTION_CODE(gimple_call_fndecl(statement))) {
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMCPY_CHK:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMMOVE_CHK:
    case BUILT_IN_MEMSET:
    case BUILT_IN_MEMSET_CHK: {
        tree length = gimple_call_arg(statement, 2), result = gimple_call_lhs(statement);
        return tree_fits_shwi_p(length) && (!result || is_gimple_reg(result)) ? tree_to_shwi(length)
                                                                              : 0;
    }
    default:
        return 0;
    }
}

bool list_overwriters(const ir_loop *viewed, const ir_node *load, ir_stores *stores)
{
    tree loaded = unshare_expr(reference_of(load));
    if (tree base = inlined_restrict_base(loaded))
        MR_DEPENDENCE_CLIQUE(base) = MR_DEPENDENCE_BASE(base) = 0;
    ao_ref place;
    ao_ref_init(&place, loaded);
    stores->hit_element =
        !POINTER_TYPE_P(TREE_TYPE(loaded)) && TREE_CODE(loaded) != COMPONENT_REF && !DECL_P(loaded);
    unsigned writers = 0;
    for (unsigned i = 0; i < viewed->block_count; i++) {
        for (gimple_stmt_iterator at = gsi_start_bb(gcc_block(viewed->blocks[i])); !gsi_end_p(at);
             gsi_next(&at)) {
            gimple *writer = gsi_stmt(at);
            if (!gimple_vdef(writer) || is_check_call(writer) ||
                (++writers <= MAX_WRITERS && !stmt_may_clobber_ref_p_1(writer, &place)))
                continue;
            if (writers > MAX_WRITERS || stores->count == MAX_OVERWRITERS ||
                gimple_has_volatile_ops(writer) ||
                (gimple_assign_single_p(writer) ? is_likely_same(loaded, gimple_assign_lhs(writer))
                                                : !bytes_filled(writer)))
                return false;
            stores->stores[stores->count++] = ir_node_of(viewed->blocks[i], writer);
        }
    }
    return true;
}

bool add_addend(function_view &view, ir_sum *sum, tree value, int64_t factor)
{
    if (CONVERT_EXPR_P(value) && TYPE_PRECISION(TREE_TYPE(value)) == TYPE_PRECISION(sizetype))
        value = TREE_OPERAND(value, 0);
    ir_node *node = is_gimple_val(value) && !DECL_P(value) ? view.node_for(value) : nullptr;
    return ir_sum_add(sum, node, factor, MAX_ADDENDS);
}

bool add_place(function_view &view, ir_sum *sum, tree place, unsigned depth);

/* The view has no arithmetic for `&p->member[i]`, so that is taken apart here. */
bool add_pointer(function_view &view, ir_sum *sum, tree pointer, unsigned depth)
{
    const gimple *source = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : nullptr;
    if (depth && source && gimple_assign_single_p(source) &&
        gimple_assign_rhs_code(source) == ADDR_EXPR)
        return add_place(view, sum, TREE_OPERAND(gimple_assign_rhs1(source), 0), depth - 1);
    return add_addend(view, sum, pointer, 1);
}

bool add_place(function_view &view, ir_sum *sum, tree place, unsigned depth)
{
    poly_int64 bits, position;
    tree offset = NULL_TREE;
    machine_mode mode;
    int is_unsigned = 0, is_reversed = 0, is_volatile = 0;
    tree base = get_inner_reference(place, &bits, &position, &offset, &mode, &is_unsigned,
                                    &is_reversed, &is_volatile);
    if (!bits.is_constant() || !position.is_constant() || is_reversed ||
        position.coeffs[0] % BITS_PER_UNIT ||
        (bits.coeffs[0] > 0 && bits.coeffs[0] % BITS_PER_UNIT))
        return false;
    sum->constant += position.coeffs[0] / BITS_PER_UNIT;
    if (TREE_CODE(base) == MEM_REF)
        sum->constant += mem_ref_offset(base).coeffs[0].to_shwi();
    else if (!VAR_P(base) || !may_be_aliased(base) || DECL_HARD_REGISTER(base))
        return false;
    tree start = DECL_P(base) ? build_fold_addr_expr(base) : TREE_OPERAND(base, 0);
    aff_tree parts;
    tree_to_aff_combination(offset ? offset : size_zero_node, sizetype, &parts);
    if (!add_pointer(view, sum, start, depth) || parts.rest || !parts.offset.is_constant())
        return false;
    const unsigned precision = TYPE_PRECISION(sizetype);
    sum->constant += wi::sext(parts.offset.coeffs[0], precision).to_shwi();
    for (unsigned i = 0; i < parts.n; i++)
        if (!add_addend(view, sum, parts.elts[i].val,
                        wi::sext(parts.elts[i].coef, precision).to_shwi()))
            return false;
    return true;
}

bool find_address(const ir_node *access, ir_sum *sum, int64_t *size)
{
    function_view &view = view_of(access->block);
    const gimple *statement = gcc_statement(access);
    sum->constant = 0;
    if ((*size = bytes_filled(statement)))
        return add_pointer(view, sum, gimple_call_arg(statement, 0), MAX_ADDRESS_STEPS);
    poly_int64 position, bits, extent;
    bool is_reversed;
    get_ref_base_and_extent(reference_of(access), &position, &bits, &extent, &is_reversed);
    *size = bits.coeffs[0] / BITS_PER_UNIT;
    return *size > 0 && add_place(view, sum, reference_of(access), MAX_ADDRESS_STEPS);
}

bool stays_in_loop(const ir_loop *viewed, const ir_node *load)
{
    /* GCC hoists nothing from a block that it thinks runs less often than the loop is entered. */
    return gcc_block(load->block)->count < loop_preheader_edge(gcc_loop(viewed))->src->count ||
           (load->block != viewed->header && tree_could_trap_p(reference_of(load)) &&
            !can_load_early(load));
}

bool may_fault(const ir_loop *viewed, const ir_node *load)
{
    if (was_loaded_before(load, gcc_loop(viewed)->header))
        return false;
    tree place = reference_of(load);
    for (tree part = place; handled_component_p(part); part = TREE_OPERAND(part, 0))
        if (TREE_CODE(part) == ARRAY_REF && TREE_CODE(TREE_OPERAND(part, 1)) != INTEGER_CST)
            return true;
    return may_be_invalid(load) || (tree_could_trap_p(place) && !can_load_early(load));
}

bool is_silent(const ir_node *node)
{
    gimple *statement = gcc_statement(node);
    if (const gasm *code = dyn_cast<gasm *>(statement))
        return !*gimple_asm_string(code) && !gimple_vdef(code);
    /* An object-size check is not listed as a check while its size is unknown, but may yet trap. */
    if (gimple_call_internal_p(statement, IFN_UBSAN_OBJECT_SIZE))
        return TREE_CODE(gimple_call_arg(statement, 2)) == INTEGER_CST;
    /* Checked arithmetic on vectors is not listed either. */
    if (checks_overflow(statement) && node->kind != IR_OPERATION)
        return false;
    if (is_gimple_call(statement))
        return is_check_call(statement) ||
               (gimple_call_internal_p(statement) && !gimple_has_side_effects(statement));
    if (gimple_vuse(statement) && accesses_are_watched())
        return false;
    return !gimple_has_side_effects(statement) && !stmt_could_throw_p(cfun, statement);
}

bool is_independent_failure(const ir_loop *viewed, const ir_edge *exit)
{
    edge way = gcc_edge(exit);
    auto is_of_loop = [&](tree value) {
        basic_block home = TREE_CODE(value) == SSA_NAME && !virtual_operand_p(value)
                               ? gimple_bb(SSA_NAME_DEF_STMT(value))
                               : nullptr;
        return home && flow_bb_inside_loop_p(gcc_loop(viewed), home);
    };
    for (gphi_iterator at = gsi_start_phis(way->dest); !gsi_end_p(at); gsi_next(&at))
        if (is_of_loop(PHI_ARG_DEF_FROM_EDGE(at.phi(), way)))
            return false;
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(way->dest); !gsi_end_p(at);
         gsi_next_nondebug(&at)) {
        ssa_op_iter uses;
        tree used;
        FOR_EACH_SSA_TREE_OPERAND (used, gsi_stmt(at), uses, SSA_OP_USE)
            if (is_of_loop(used))
                return false;
    }
    return !EDGE_COUNT(way->dest->succs);
}

void remark(const ir_loop *viewed, bool is_done, const char *text)
{
    if (dump_enabled_p())
        dump_printf_loc(is_done ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
                        dump_user_location_t::from_location_t(location_of(viewed)), "%s\n", text);
}

/* For `counted_by`, GCC passes each array through a call that returns its first argument.  Object
   sizes are known by now, and the call would only hide what the array is. */
void drop_size_markers(function *fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block);
             bb_loop_depth(block) && !gsi_end_p(at);) {
            gimple *call = gsi_stmt(at);
            tree result = is_size_marker(call) ? gimple_call_lhs(call) : NULL_TREE;
            if (!result || TREE_CODE(result) != SSA_NAME ||
                !may_propagate_copy(result, gimple_call_arg(call, 0))) {
                gsi_next(&at);
                continue;
            }
            replace_uses_by(result, gimple_call_arg(call, 0));
            unlink_stmt_vdef(call);
            gsi_remove(&at, true);
            release_defs(call);
        }
    }
}

} // namespace

bool is_check_call(const gimple *statement)
{
    if (!is_gimple_call(statement) || !gimple_call_internal_p(statement))
        return false;
    const internal_fn callee = gimple_call_internal_fn(statement);
    return callee == IFN_UBSAN_BOUNDS || callee == IFN_UBSAN_PTR || callee == IFN_UBSAN_OBJECT_SIZE;
}

void open_loops()
{
    loop_optimizer_init(LOOPS_NORMAL);
    /* This also renews the DFS numbers that rank_of reads. */
    calculate_dominance_info(CDI_DOMINATORS);
}

bool prepare_loops(function *fun)
{
    if (number_of_loops(fun) <= 1)
        return false;
    drop_size_markers(fun);
    open_loops();
    return true;
}

ir_loop_host loop_host()
{
    const thread_options copying = thread_options_for(cfun);
    return {
        .copier = copying.copier,
        .is_profile_measured = copying.is_profile_measured,
        .list = list_loops,
        .exit_count = exit_count,
        .rank = [](const ir_block *block) { return rank_of(gcc_block(block)); },
        .place = [](const ir_loop *viewed) { return place_at(location_of(viewed)); },
        .inputs = list_inputs,
        .load_alike = [](const ir_node *a, const ir_node *b) -> bool {
            return operand_equal_p(reference_of(a), reference_of(b), 0);
        },
        .overwriters = list_overwriters,
        .address = find_address,
        .may_fault = may_fault,
        .stays_in_loop = stays_in_loop,
        .share_object =
            [](const ir_node *a, const ir_node *b) {
                return enclosing_referent(a) && enclosing_referent(a) == enclosing_referent(b);
            },
        .is_silent = is_silent,
        .is_independent_failure = is_independent_failure,
        .rewrite = rewrite_loop,
        .set_exit_value = set_exit_value,
        .bound =
            [](const ir_loop *viewed, uint64_t iterations) {
                record_niter_bound(gcc_loop(viewed), iterations, false, true);
            },
        .assert_bound =
            [](const ir_loop *viewed, uint64_t iterations) {
                view_of(viewed->header)
                    .editor->assertions()
                    .assert_latch_count(gcc_loop(viewed), iterations);
            },
        .remark = remark,
    };
}

void run_loops(const pass_context *pass)
{
    const ir_loop_host host = loop_host();
    loops_run(pass, &host);
    loop_optimizer_finalize();
}

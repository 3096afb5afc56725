#include "plugin/warnings/bounds/candidates.h"

#include "plugin/read/program.h"
#include "plugin/warnings/bounds/library.h"
#include "plugin/warnings/bounds/paths.h"
#include "plugin/warnings/bounds/view.h"
#include "plugin/warnings/text.h"
#include "plugin/warnings/walks.h"

#include "calls.h"

namespace
{

/* Definitions followed from one pointer, callers looked at, and callers of callers. */
enum { MAX_STEPS = 12, MAX_CALLERS = 16, CALLER_DEPTH = 2 };
/* Signed arithmetic is looked at only in a function that has a constant as large as this. */
const unsigned HOST_WIDE_INT large_constant = 1 << 15;

/* Where a pointer leads. */
struct target {
    bool is_known;
    /* The parameter that it comes from, or null. */
    tree parameter;
    /* The bytes from there to the end of the object, if that is a constant. */
    int64_t room;
    bool is_moved;
};

const target unknown_target = {false, NULL_TREE, SIZE_UNKNOWN, false};

/* The member or variable that REF is. */
tree holder_of(tree ref)
{
    return TREE_CODE(ref) == COMPONENT_REF ? TREE_OPERAND(ref, 1)
           : TREE_CODE(ref) == MEM_REF     ? TREE_OPERAND(ref, 0)
                                           : ref;
}

bool allocates(const gimple *statement)
{
    return is_gimple_call(statement) &&
           (allocation_arguments(statement) || gimple_alloca_call_p(statement));
}

class tracer
{
  public:
    target trace(tree pointer)
    {
        steps_left = MAX_STEPS;
        return follow(pointer);
    }

    /* Remembers where STATEMENT stores a pointer to something known. */
    void note_store(const gimple *statement)
    {
        tree value = gimple_assign_rhs1(statement);
        if (POINTER_TYPE_P(TREE_TYPE(value)) && is_gimple_val(value) && trace(value).is_known &&
            holders.length() < MAX_STEPS)
            holders.safe_push(holder_of(gimple_assign_lhs(statement)));
    }

  private:
    target follow_address(tree ref);
    target follow_definition(gimple *definition);
    target follow(tree pointer);

    auto_vec<tree, MAX_STEPS> holders;
    unsigned steps_left = 0;
};

target moved(target start, tree offset)
{
    const int64_t bytes = byte_count_of(offset);
    start.room =
        bytes == SIZE_UNKNOWN || bytes > start.room ? int64_t(SIZE_UNKNOWN) : start.room - bytes;
    start.is_moved |= bytes != 0;
    return start;
}

target tracer::follow_address(tree ref)
{
    bool is_part = false;
    for (; handled_component_p(ref); ref = TREE_OPERAND(ref, 0)) {
        if (TREE_CODE(ref) == COMPONENT_REF && TREE_CODE(TREE_TYPE(ref)) == ARRAY_TYPE &&
            size_of_type(TREE_TYPE(ref)) > 0)
            return {true, NULL_TREE, is_part ? int64_t(SIZE_UNKNOWN) : size_of_type(TREE_TYPE(ref)),
                    is_part};
        is_part = true;
    }
    const target whole =
        TREE_CODE(ref) == MEM_REF
            ? moved(follow(TREE_OPERAND(ref, 0)), TREE_OPERAND(ref, 1))
            : target{size_of_object(ref) > 0, NULL_TREE, size_of_object(ref), false};
    return is_part ? moved(whole, NULL_TREE) : whole;
}

target tracer::follow_definition(gimple *definition)
{
    container_action action = CONTAINER_KEEPS;
    if (allocates(definition))
        return {true, NULL_TREE, allocated_size(definition), false};
    if (find_container_action(definition, &action))
        return {action >= CONTAINER_INDEX && action <= CONTAINER_END, NULL_TREE,
                action == CONTAINER_BEGIN || action == CONTAINER_END
                    ? int64_t(SIZE_UNKNOWN)
                    : size_of_type(TREE_TYPE(TREE_TYPE(gimple_call_lhs(definition)))),
                false};
    if (gphi *phi = dyn_cast<gphi *>(definition)) {
        target any = unknown_target;
        for (unsigned i = 0; i < gimple_phi_num_args(phi) && !any.is_known && !any.parameter; i++)
            any = follow(gimple_phi_arg_def(phi, i));
        return moved(any, NULL_TREE);
    }
    if (!is_gimple_assign(definition))
        return unknown_target;
    tree source = gimple_assign_rhs1(definition);
    if (gimple_vuse(definition))
        return {holders.contains(holder_of(source)), NULL_TREE, SIZE_UNKNOWN, false};
    if (gimple_assign_rhs_code(definition) == POINTER_PLUS_EXPR)
        return moved(follow(source), gimple_assign_rhs2(definition));
    return POINTER_TYPE_P(TREE_TYPE(source)) ? follow(source) : unknown_target;
}

target tracer::follow(tree pointer)
{
    if (!steps_left)
        return unknown_target;
    steps_left--;
    if (TREE_CODE(pointer) == ADDR_EXPR)
        return follow_address(TREE_OPERAND(pointer, 0));
    if (TREE_CODE(pointer) != SSA_NAME)
        return unknown_target;
    if (!SSA_NAME_IS_DEFAULT_DEF(pointer))
        return follow_definition(SSA_NAME_DEF_STMT(pointer));
    tree decl = SSA_NAME_VAR(pointer);
    return {false, decl && TREE_CODE(decl) == PARM_DECL ? decl : NULL_TREE, SIZE_UNKNOWN, false};
}

/* Whether some caller passes an object of known size for PARAMETER. */
bool is_given_array(tree parameter, unsigned depth)
{
    tree callee = DECL_CONTEXT(parameter);
    unsigned index = 0, seen = 0;
    for (tree each = DECL_ARGUMENTS(callee); each && each != parameter; each = DECL_CHAIN(each))
        index++;
    const cgraph_node *node = cgraph_node::get(callee);
    for (const cgraph_edge *call = node ? node->callers : nullptr; call && seen++ < MAX_CALLERS;
         call = call->next_caller) {
        if (!call->call_stmt || index >= gimple_call_num_args(call->call_stmt) ||
            !body_of(call->caller))
            continue;
        const target given = tracer().trace(gimple_call_arg(call->call_stmt, index));
        if (given.is_known ||
            (given.parameter && depth && is_given_array(given.parameter, depth - 1)))
            return true;
    }
    return false;
}

/* Whether the types or a mask keep INDEX below COUNT. */
bool is_plainly_below(tree index, int64_t count)
{
    for (unsigned i = 0; i < MAX_STEPS && TREE_CODE(index) == SSA_NAME; i++) {
        tree type = TREE_TYPE(index);
        if (TYPE_UNSIGNED(type) && TYPE_PRECISION(type) < HOST_BITS_PER_INT &&
            int64_t(1) << TYPE_PRECISION(type) <= count)
            return true;
        const gassign *step = dyn_cast<const gassign *>(SSA_NAME_DEF_STMT(index));
        if (step && gimple_assign_rhs_code(step) == BIT_AND_EXPR)
            index = gimple_assign_rhs2(step);
        else if (step && gimple_assign_cast_p(step) &&
                 INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_rhs1(step))) &&
                 TYPE_PRECISION(type) >= TYPE_PRECISION(integer_type_node))
            index = gimple_assign_rhs1(step);
        else
            return false;
    }
    return byte_count_of(index) != SIZE_UNKNOWN && byte_count_of(index) < count;
}

class candidate_finder
{
  public:
    candidate_finder(const candidate_kinds &kinds, vec<gimple *> *found)
        : kinds(kinds), found(found)
    {
    }

    void visit(gimple *statement);

    void finish()
    {
        if (has_large_constant)
            for (gimple *operation : signed_operations)
                found->safe_push(operation);
    }

  private:
    bool is_wanted(const target &start, bool is_variable, int64_t end);
    bool may_stray(tree ref, bool is_address);
    bool call_may_fail(const gcall *call);
    bool operation_may_fail(gimple *statement);

    const candidate_kinds &kinds;
    vec<gimple *> *const found;
    tracer pointers;
    hash_map<tree, bool> parameters;
    auto_vec<gimple *, 16> signed_operations;
    bool has_large_constant = false;
};

/* Whether an access that ends END bytes after START is to be checked. */
bool candidate_finder::is_wanted(const target &start, bool is_variable, int64_t end)
{
    if (start.is_known)
        return is_variable || end < 0 || end > start.room;
    if (!start.parameter || !kinds.parameters || (!is_variable && !start.is_moved))
        return false;
    bool is_cached = false;
    bool &is_given = parameters.get_or_insert(start.parameter, &is_cached);
    if (!is_cached)
        is_given = is_given_array(start.parameter, CALLER_DEPTH);
    return is_given;
}

bool candidate_finder::may_stray(tree ref, bool is_address)
{
    bool is_variable = false;
    tree base = ref;
    for (; handled_component_p(base); base = TREE_OPERAND(base, 0)) {
        if (TREE_CODE(base) != ARRAY_REF)
            continue;
        const int64_t size = size_of_type(TREE_TYPE(TREE_OPERAND(base, 0))),
                      stride = size_of_type(TREE_TYPE(base));
        if (size <= 0 || stride <= 0)
            is_variable = true;
        else if (!is_plainly_below(TREE_OPERAND(base, 1),
                                   size / stride + (is_address && base == ref)))
            return true;
    }
    if (is_address || TREE_CODE(base) != MEM_REF)
        return !is_address && is_variable && size_of_object(base) != SIZE_UNKNOWN;
    const int64_t offset = byte_count_of(TREE_OPERAND(base, 1));
    return is_wanted(pointers.trace(TREE_OPERAND(base, 0)), is_variable || offset == SIZE_UNKNOWN,
                     offset + size_of_type(TREE_TYPE(base)));
}

bool candidate_finder::call_may_fail(const gcall *call)
{
    container_action action = CONTAINER_KEEPS;
    if (find_container_action(call, &action))
        return kinds.elements && (action == CONTAINER_INDEX || action == CONTAINER_OUTERMOST);
    if (allocation_arguments(call))
        return allocated_size(call) == SIZE_UNKNOWN;
    if (kinds.demands && kinds.demands->demands.count &&
        bounds_has_demands(kinds.demands, id_of_callee(call)))
        return true;
    if (!kinds.buffers || gimple_call_num_args(call) < 2)
        return false;
    const library_name name = library_name_of(call);
    if (!*name.text || !bounds_knows_function(name.text))
        return false;
    /* The length may be negative, whatever the buffer. */
    const bool has_three = gimple_call_num_args(call) == 3 && startswith(name.text, "mem");
    const int64_t length =
        has_three ? byte_count_of(gimple_call_arg(call, 2)) : int64_t(SIZE_UNKNOWN);
    if (has_three && length == SIZE_UNKNOWN)
        return true;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (!POINTER_TYPE_P(TREE_TYPE(argument)))
            continue;
        const target start = pointers.trace(argument);
        if (is_wanted(start, !has_three || start.parameter, length))
            return true;
    }
    return false;
}

bool candidate_finder::operation_may_fail(gimple *statement)
{
    for (unsigned i = 0; !has_large_constant && i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        has_large_constant =
            operand && TREE_CODE(operand) == INTEGER_CST && !TYPE_UNSIGNED(TREE_TYPE(operand)) &&
            tree_fits_shwi_p(operand) && absu_hwi(tree_to_shwi(operand)) >= large_constant &&
            (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != BIT_AND_EXPR);
    }
    if (!is_gimple_assign(statement) || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))))
        return false;
    switch (gimple_assign_rhs_code(statement)) {
    case LSHIFT_EXPR:
    case RSHIFT_EXPR:
    case TRUNC_DIV_EXPR:
    case TRUNC_MOD_EXPR:
        return TREE_CODE(gimple_assign_rhs2(statement)) == SSA_NAME;
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
    case NEGATE_EXPR:
        if (!TYPE_OVERFLOW_WRAPS(TREE_TYPE(gimple_assign_lhs(statement))))
            signed_operations.safe_push(statement);
        return false;
    default:
        return false;
    }
}

void candidate_finder::visit(gimple *statement)
{
    if (gimple_clobber_p(statement))
        return;
    const gcall *call = dyn_cast<gcall *>(statement);
    bool is_candidate = call ? gimple_call_fndecl(call) && call_may_fail(call)
                             : kinds.arithmetic && operation_may_fail(statement);
    if (kinds.elements)
        for_each_reference(statement, [&](tree ref, bool is_address) {
            is_candidate = is_candidate || may_stray(ref, is_address);
        });
    if (gimple_vdef(statement) && gimple_assign_single_p(statement))
        pointers.note_store(statement);
    if (is_candidate)
        found->safe_push(statement);
}

} // namespace

int64_t allocated_size(const gimple *statement)
{
    if (gimple_alloca_call_p(statement) && gimple_call_num_args(statement))
        return byte_count_of(gimple_call_arg(statement, 0));
    tree list = is_gimple_call(statement) ? allocation_arguments(statement) : NULL_TREE;
    int64_t size = list ? 1 : int64_t(SIZE_UNKNOWN);
    for (; list; list = TREE_CHAIN(list)) {
        const unsigned index = TREE_INT_CST_LOW(TREE_VALUE(list)) - 1;
        const int64_t factor = index < gimple_call_num_args(statement)
                                   ? byte_count_of(gimple_call_arg(statement, index))
                                   : int64_t(SIZE_UNKNOWN);
        if (factor == SIZE_UNKNOWN || factor > INT_MAX)
            return SIZE_UNKNOWN;
        size *= factor;
    }
    return size;
}

void find_candidates(function *fun, const candidate_kinds &kinds, vec<gimple *> *found)
{
    candidate_finder finder(kinds, found);
    for_each_statement(fun, [&](gimple *statement) { finder.visit(statement); });
    finder.finish();
}

/* Emits the code that finds the greatest magnitude in a piece of memory.

   A negative element counts as its complement, which is one less than its magnitude and cannot
   overflow.  The result is therefore one more than the greatest of those.  Signed 16-bit data
   often needs its last bit, and every vector unit has a maximum for it.  Other elements are ORed,
   which gives at most twice as much. */
#include "plugin/edit/versioning.h"
#include "plugin/values/host.h"

#include "cfghooks.h"
#include "tree-vector-builder.h"

namespace
{

/* Every vector unit has vectors of this size.  A step of a scan reads two of them. */
enum { VECTOR_BYTES = 16, VECTORS_PER_STEP = 2 };
/* For the profile. */
enum { TYPICAL_STEPS = 8 };

tree word_type()
{
    return long_long_unsigned_type_node;
}

tree element_type(const lane_step &step)
{
    const range_type *type = step.source->op.type;
    return build_nonstandard_integer_type(type->precision, !type->is_signed);
}

/* Null if the target has no such vector. */
tree vector_of(tree element)
{
    tree type = build_vector_type(element, VECTOR_BYTES * BITS_PER_UNIT / TYPE_PRECISION(element));
    return VECTOR_MODE_P(TYPE_MODE(type)) && targetm.vector_mode_supported_p(TYPE_MODE(type))
               ? type
               : NULL_TREE;
}

tree binary(emitter &out, tree_code code, tree a, tree b)
{
    return out.assign({code, TREE_TYPE(a), {a, b}});
}

tree single(emitter &out, tree value)
{
    tree name = make_ssa_name(TREE_TYPE(value));
    out.append(gimple_build_assign(name, value));
    return name;
}

/* Of any alignment, and aliasing everything. */
tree load(emitter &out, tree type, tree pointer, int offset)
{
    tree any = build_pointer_type_for_mode(char_type_node, ptr_mode, true);
    return single(out, build2(MEM_REF, build_aligned_type(type, BITS_PER_UNIT), pointer,
                              build_int_cst(any, offset)));
}

tree advanced(emitter &out, tree pointer, tree bytes)
{
    return binary(out, POINTER_PLUS_EXPR, pointer, bytes);
}

/* One loop over memory, with elements or vectors of them. */
class scan_loop
{
  public:
    explicit scan_loop(tree type, bool adds = false)
        : type(type), adds(adds), is_signed(!TYPE_UNSIGNED(type)),
          bits(TYPE_PRECISION(VECTOR_TYPE_P(type) ? TREE_TYPE(type) : type)),
          has_maximum(is_signed && bits == 16),
          step(VECTOR_TYPE_P(type) ? VECTORS_PER_STEP * VECTOR_BYTES : int_size_in_bytes(type))
    {
    }

    /* Puts the scan of BYTES from START, which are at least one step, on the edge WAY. */
    tree emit(edge way, tree start, tree bytes) const
    {
        basic_block before = split_edge(way), body = split_edge(single_succ_edge(before));
        basic_block after = split_edge(single_succ_edge(body));
        emitter first(emitter::FOR_CLAIM, UNKNOWN_LOCATION), each = first, last = first;
        /* The last vectors are read first, and may overlap those before them. */
        const bool overlaps = VECTOR_TYPE_P(type);
        tree end = advanced(first, start,
                            overlaps ? binary(first, PLUS_EXPR, bytes, size_int(-step)) : bytes);
        tree initial = overlaps ? read_step(first, end) : build_zero_cst(adds ? word_type() : type);

        tree pointer = make_ssa_name(TREE_TYPE(start)), total = make_ssa_name(TREE_TYPE(initial));
        tree next_total = combine(each, total, read_step(each, pointer));
        tree next_pointer = advanced(each, pointer, size_int(step));
        tree result = finish(last, next_total);
        append(before, first.code);
        append(body, each.code);
        append(after, last.code);

        edge entry = single_pred_edge(body);
        edge again = add_branch(body, {GE_EXPR, boolean_type_node, {next_pointer, end}}, body,
                                one_in(TYPICAL_STEPS).invert());
        body->count = body->count.apply_scale(TYPICAL_STEPS, 1);
        auto add_phi = [&](tree name, tree initially, tree later) {
            gphi *phi = create_phi_node(name, body);
            add_phi_arg(phi, initially, entry, UNKNOWN_LOCATION);
            add_phi_arg(phi, later, again, UNKNOWN_LOCATION);
        };
        add_phi(pointer, start, next_pointer);
        add_phi(total, initial, next_total);
        return result;
    }

  private:
    tree combine(emitter &out, tree a, tree b) const
    {
        return binary(out, adds ? PLUS_EXPR : has_maximum ? MAX_EXPR : BIT_IOR_EXPR, a, b);
    }

    tree read_one(emitter &out, tree pointer, int offset) const
    {
        tree value = load(out, type, pointer, offset);
        if (adds) {
            tree wide = out.assign({NOP_EXPR, long_long_integer_type_node, {value}});
            return out.assign({ABSU_EXPR, word_type(), {wide}});
        }
        if (!is_signed)
            return value;
        tree sign =
            out.assign({RSHIFT_EXPR, type, {value, build_int_cst(integer_type_node, bits - 1)}});
        return out.assign({BIT_XOR_EXPR, type, {value, sign}});
    }

    tree read_step(emitter &out, tree pointer) const
    {
        tree total = read_one(out, pointer, 0);
        for (int offset = int_size_in_bytes(type); offset < step; offset += VECTOR_BYTES)
            total = combine(out, total, read_one(out, pointer, offset));
        return total;
    }

    /* Combines each 32 bits of TOTAL with those DISTANCE further on. */
    tree fold_words(emitter &out, tree total, unsigned distance) const
    {
        const unsigned count = VECTOR_BYTES / 4;
        tree words = build_vector_type(build_nonstandard_integer_type(32, false), count);
        tree_vector_builder order(words, count, 1);
        for (unsigned i = 0; i < count; i++)
            order.quick_push(build_int_cst(TREE_TYPE(words), i ^ distance));
        tree source = single(out, build1(VIEW_CONVERT_EXPR, words, total));
        tree moved = out.assign({VEC_PERM_EXPR, words, {source, source, order.build()}});
        return combine(out, total, single(out, build1(VIEW_CONVERT_EXPR, type, moved)));
    }

    tree finish(emitter &out, tree total) const
    {
        if (adds)
            return total;
        if (VECTOR_TYPE_P(type)) {
            for (unsigned distance = 2; distance * 32 >= MAX(bits, 32U); distance /= 2)
                total = fold_words(out, total, distance);
            tree all = total;
            for (unsigned at = 0; at < MAX(bits, 32U); at += bits) {
                tree element = single(out, build3(BIT_FIELD_REF, TREE_TYPE(type), all,
                                                  bitsize_int(bits), bitsize_int(at)));
                total = at ? combine(out, total, element) : element;
            }
        }
        tree result = out.assign({NOP_EXPR, word_type(), {total}});
        return is_signed ? binary(out, PLUS_EXPR, result, build_one_cst(word_type())) : result;
    }

    const tree type;
    const bool adds, is_signed;
    const unsigned bits;
    const bool has_maximum;
    const int step;
};

} // namespace

unsigned scan_bytes()
{
    return vector_of(build_nonstandard_integer_type(32, false)) ? VECTORS_PER_STEP * VECTOR_BYTES
                                                                : 0;
}

tree emit_load(class loop *target, const lane_step &step)
{
    tree pointer = value_before(target, step.value, ptr_type_node);
    emitter out(emitter::FOR_CLAIM, UNKNOWN_LOCATION);
    tree result = load(out, element_type(step), pointer, 0);
    append(preheader_of(target), out.code);
    return result;
}

tree emit_scan(class loop *target, const lane_step &step)
{
    tree start = value_before(target, step.value, ptr_type_node);
    tree bytes = value_before(target, step.bytes, sizetype);
    tree element = element_type(step), vector = scan_bytes() ? vector_of(element) : NULL_TREE;
    if (step.kind == LANE_TOTAL)
        return scan_loop(element, true).emit(loop_preheader_edge(target), start, bytes);
    if (!vector || step.is_long)
        return scan_loop(vector ? vector : element).emit(loop_preheader_edge(target), start, bytes);

    basic_block fork = split_edge(loop_preheader_edge(target));
    basic_block join = split_edge(loop_preheader_edge(target));
    edge short_way = add_branch(fork, {GE_EXPR, boolean_type_node, {bytes, size_int(scan_bytes())}},
                                join, profile_probability::even());
    edge ways[] = {single_succ_edge(other_edge(short_way)->dest), short_way};
    tree results[2];
    basic_block ends[2];
    for (unsigned i = 0; i < 2; i++) {
        ends[i] = split_edge(ways[i]);
        results[i] = scan_loop(i ? element : vector).emit(single_pred_edge(ends[i]), start, bytes);
    }
    gphi *merged = create_phi_node(make_ssa_name(word_type()), join);
    for (unsigned i = 0; i < 2; i++)
        add_phi_arg(merged, results[i], single_succ_edge(ends[i]), UNKNOWN_LOCATION);
    return gimple_phi_result(merged);
}

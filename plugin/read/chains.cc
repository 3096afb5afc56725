#include "plugin/read/chains.h"

#include "cgraph.h"

namespace
{

/* The most functions of a library that are searched for a call by the user. */
enum { MAX_CALLERS = 24 };

struct frame {
    location_t location;
    tree function;
};

using frame_list = auto_vec<frame, 8>;

/* HOLDER is the function that has the statement. */
void list_frames(const gimple *statement, tree holder, frame_list *frames)
{
    location_t location = gimple_location(statement);
    for (tree scope = gimple_block(statement); scope && TREE_CODE(scope) == BLOCK;
         scope = BLOCK_SUPERCONTEXT(scope)) {
        tree inlined =
            inlined_function_outer_scope_p(scope) ? block_ultimate_origin(scope) : nullptr;
        if (!inlined || TREE_CODE(inlined) != FUNCTION_DECL)
            continue;
        frames->safe_push({location, inlined});
        location = BLOCK_SOURCE_LOCATION(scope);
    }
    frames->safe_push({location, DECL_ORIGIN(holder)});
}

/* Linux's wrappers of the string functions are in no system header. */
bool is_wrapper(tree function)
{
    tree attributes = DECL_ATTRIBUTES(function);
    return lookup_attribute("artificial", attributes) ||
           (DECL_EXTERNAL(function) && lookup_attribute("gnu_inline", attributes) &&
            lookup_attribute("always_inline", attributes));
}

bool is_library(const frame &level)
{
    const location_t used =
        linemap_resolve_location(line_table, level.location, LRK_MACRO_EXPANSION_POINT, nullptr);
    return in_system_header_at(LOCATION_LOCUS(used) == UNKNOWN_LOCATION
                                   ? DECL_SOURCE_LOCATION(level.function)
                                   : used) ||
           is_wrapper(level.function);
}

const frame *users_frame(const frame_list &frames)
{
    for (const frame &level : frames)
        if (!is_library(level) && LOCATION_LOCUS(level.location) != UNKNOWN_LOCATION)
            return &level;
    return nullptr;
}

void append(ir_function *function, const frame_list &frames, source_chain *chain)
{
    for (const frame &level : frames) {
        const location_t token =
            linemap_resolve_location(line_table, level.location, LRK_SPELLING_LOCATION, nullptr);
        const source_frame viewed = {place_at(level.location),
                                     place_at(in_system_header_at(token) ? level.location : token),
                                     {function_id(level.function), level.function},
                                     is_library(level)};
        VECTOR_PUSH(ir_arena(function), *chain, viewed);
    }
}

} // namespace

source_place place_at(location_t location)
{
    const expanded_location found = expand_location(location);
    return {found.file, unsigned(found.line), unsigned(found.column), get_pure_location(location)};
}

location_t location_as_written(const gimple *statement)
{
    frame_list frames;
    list_frames(statement, current_function_decl, &frames);
    const frame *written = users_frame(frames);
    return expansion_point_location_if_in_system_header(
        (written ? *written : frames.last()).location);
}

source_chain chain_of(const ir_node *statement)
{
    frame_list frames;
    source_chain chain = {};
    if (statement->statement)
        list_frames(gcc_statement(statement), current_function_decl, &frames);
    else
        frames.safe_push({UNKNOWN_LOCATION, DECL_ORIGIN(current_function_decl)});
    append(statement->block->function, frames, &chain);
    return chain;
}

void add_callers(ir_function *function, source_chain *chain)
{
    auto_vec<cgraph_node *, MAX_CALLERS> callees;
    callees.quick_push(cgraph_node::get(current_function_decl));
    const cgraph_edge *found = nullptr;
    location_t place = UNKNOWN_LOCATION;
    for (unsigned i = 0; i < callees.length(); i++) {
        for (cgraph_edge *call = callees[i]->callers; call; call = call->next_caller) {
            if (!call->call_stmt)
                return;
            frame_list frames;
            list_frames(call->call_stmt, call->caller->decl, &frames);
            if (const frame *written = users_frame(frames)) {
                if (found && get_pure_location(written->location) != place)
                    return;
                found = call;
                place = get_pure_location(written->location);
            } else if (!callees.contains(call->caller)) {
                if (!callees.space(1))
                    return;
                callees.quick_push(call->caller);
            }
        }
    }
    if (!found)
        return;
    frame_list frames;
    list_frames(found->call_stmt, found->caller->decl, &frames);
    append(function, frames, chain);
}

#include "passes/report/obstacles.h"

#include "gori/chain.h"
#include "ir/order.h"

/* Definitions that are followed, memory states that are visited, and dominators that are searched.
 */
enum { MAX_DEPTH = 8, MAX_STATES = 128, MAX_DOMINATORS = 24 };

/* A statement that may write what LOAD reads, between the start of TOP and LOAD, and after the
   state SINCE if that is set.  The kind is WRITE_EXACT unless the search shows that nothing there
   assigns to the place. */
static memory_write find_writer(const subject *check, const ir_node *load, const ir_block *top,
                                const void *since)
{
    const struct ir_memory_reader *memory = top->function->memory;
    memory_state states[MAX_STATES] = {memory->state_before(load)};
    memory_write found = {WRITE_ELSEWHERE, NULL};
    for (unsigned done = 0, count = 1; done < count && found.kind != WRITE_EXACT; done++) {
        memory_state state = states[done];
        if (state.kind == STATE_INITIAL || state.handle == since || !ir_dominates(top, state.block))
            continue;
        write_kind kind =
            state.kind == STATE_WRITTEN ? memory->write_of(state, load).kind : WRITE_ELSEWHERE;
        if (kind == WRITE_EXACT || (kind != WRITE_ELSEWHERE && !found.node))
            found = (memory_write){kind, check->host->writer_of(state)};
        unsigned ways = state.kind == STATE_JOINED ? ir_read(state.block)->pred_count : 1;
        for (unsigned i = 0; i < ways; i++) {
            if (count == MAX_STATES)
                return (memory_write){WRITE_EXACT, found.node};
            states[count] = memory->previous_state(state, i);
            unsigned seen = 0;
            while (states[seen].handle != states[count].handle)
                seen++;
            count += seen == count;
        }
    }
    return found;
}

/* Whether LATE repeats the computation of EARLY.  Sets *WRITER if memory may change in between. */
static bool repeats(const subject *check, ir_node *late, ir_node *early, unsigned depth,
                    const ir_node **writer)
{
    if (late == early)
        return true;
    if (late->op.type != early->op.type || !depth)
        return false;
    if (!late->id || !early->id)
        return ir_is_number(late) && ir_is_number(early) &&
               num_eq(irange_low(late->known), irange_low(early->known));
    if (ir_definition(late)->kind != ir_definition(early)->kind)
        return false;
    if (late->kind == IR_LOAD) {
        ir_node *parts[2];
        if (!check->host->load_alike(late, early, parts) ||
            !repeats(check, parts[0], parts[1], depth - 1, writer))
            return false;
        const void *since = early->block->function->memory->state_before(early).handle;
        memory_write write = find_writer(check, late, early->block, since);
        *writer = *writer ? *writer : write.node;
        return write.kind != WRITE_EXACT;
    }
    bool is_alike = late->kind == IR_OPERATION && late->op.code == early->op.code;
    for (unsigned i = 0; is_alike && i < late->arity; i++)
        is_alike = repeats(check, late->operands[i], early->operands[i], depth - 1, writer);
    return is_alike;
}

/* What a dominating branch tested in place of VALUE, before memory may have changed; or VALUE. */
static ir_node *tested_earlier(const subject *check, ir_node *value, bool asks_library,
                               reload *found)
{
    ir_block *block = ir_read(check->check->node->block)->dominator;
    for (unsigned i = 0; i < MAX_DOMINATORS && block; i++, block = block->dominator) {
        name_list tested = {0};
        if (ir_read(block)->branch &&
            (asks_library || !check->host->chain_of(block->branch).items[0].is_library))
            chain_of_test(block->branch, &tested);
        for (unsigned k = 0; k < tested.count; k++) {
            const ir_node *writer = NULL;
            if (repeats(check, value, tested.names[k], MAX_DEPTH, &writer) && writer) {
                *found = (reload){value, writer, block->branch};
                return tested.names[k];
            }
        }
    }
    return value;
}

/* Sets EARLIER to FORM over the values that were tested. */
static void substitute(const subject *check, const linear *form, bool asks_library, linear *earlier,
                       reload *found)
{
    ir_point point = ir_before(check->check->node);
    linear opened;
    ranger_open(check->engine, form, point, &opened);
    linear_set(earlier, opened.constant);
    earlier->invalid = opened.invalid;
    for (const term *t = opened.terms; t < opened.terms + opened.count; t++) {
        ir_node *tested = tested_earlier(check, t->name, asks_library, found);
        /* An index is often converted only after its test. */
        if (tested == t->name && unconverted(t->name) != t->name) {
            tested = tested_earlier(check, unconverted(t->name), asks_library, found);
            range values = subject_range(check, tested);
            if (op_may_overflow(&t->name->op, &values))
                tested = t->name;
        }
        linear_add_term(earlier, tested, t->factor);
    }
}

static bool find_reload(const subject *check, bool asks_library, reload *found)
{
    *found = (reload){0};
    for (const requirement *wanted = check->open.items;
         wanted < check->open.items + check->open.count; wanted++) {
        linear earlier;
        if (wanted->kind != REQUIRE_NONNEGATIVE)
            return false;
        substitute(check, &wanted->form, asks_library, &earlier, found);
        if (!found->value || earlier.invalid ||
            !ranger_shows(check->engine, &earlier, ir_before(check->check->node)))
            return false;
    }
    return found->value;
}

/* The user's own test comes first: one copy before it serves all the subscripts that follow. */
bool obstacle_reload(const subject *check, reload *found)
{
    return find_reload(check, false, found) || find_reload(check, true, found);
}

static bool is_invariant(const subject *check, ir_node *value, const ir_block *header,
                         unsigned depth, const ir_node **writer)
{
    if (!value || !value->id || ir_is_defined_above(value, header))
        return true;
    if (!depth || (ir_definition(value)->kind != IR_OPERATION && value->kind != IR_LOAD))
        return false;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (!is_invariant(check, value->operands[i], header, depth - 1, writer))
            return false;
    if (value->kind != IR_LOAD)
        return true;
    ir_place place;
    if (!header->function->memory->place_of(value, &place) ||
        !is_invariant(check, check->host->loaded_through(value), header, depth - 1, writer))
        return false;
    memory_write write = find_writer(check, value, header, NULL);
    *writer = *writer ? *writer : write.node;
    return write.kind != WRITE_EXACT;
}

bool obstacle_is_invariant(const subject *check, ir_node *value, const ir_block *header,
                           reload *found)
{
    const ir_node *writer = NULL;
    if (!is_invariant(check, value, header, MAX_DEPTH, &writer))
        return false;
    if (writer)
        *found = (reload){value, writer, NULL};
    return true;
}

static const char *refer_to(const subject *check, ir_node *value, const char *named,
                            const char *role)
{
    const char *name = subject_name(check, value).text;
    name = name ? name : subject_name(check, unconverted(value)).text;
    return name && named && strcmp(name, named) == 0 ? "it" : subject_quote(check, name, role);
}

static const char *reload_in_words(const subject *check, const reload *found, const char *named)
{
    /* If it was inlined into the check's function, the user knows it as a call there. */
    source_chain chain = check->host->chain_of(found->writer);
    const source_frame *frame = users_frame(&chain);
    for (unsigned i = chain.count; i--;)
        if (chain.items[i].function.id == check->frame->function.id && chain.items[i].place.line)
            frame = &chain.items[i];
    const char *line = frame->place.line ? subject_line(check, frame->place) : NULL;
    return text_format(check->memory, "%s %s%s%s may change %s", line ? "the" : "a",
                       found->writer->kind == IR_CALL || frame != chain.items ? "call" : "store",
                       line ? " at " : "", line ? line : "",
                       refer_to(check, found->value, named, "what was tested"));
}

static num width_of(const subject *check, ir_node *value)
{
    range values = subject_range(check, value);
    if (!linear_takes(values->type))
        return value->id ? (num)UINT64_MAX : 0;
    return range_is_empty(values) ? 0 : irange_high(values) - irange_low(values);
}

/* Of the first COUNT operands of NODE, the one that least is known of. */
static ir_node *widest_operand(const subject *check, const ir_node *node, unsigned count)
{
    ir_node *widest = node->operands[0];
    for (unsigned i = 1; i < count; i++)
        if (width_of(check, node->operands[i]) > width_of(check, widest))
            widest = node->operands[i];
    return widest;
}

static ir_node *first_suspect(const subject *check)
{
    const ir_node *test = check->open.items[0].test;
    if (check->check->form != FORM_LIMIT)
        return check->index && check->index->id
                   ? check->index
                   : widest_operand(check, test, test->arity < 2 ? test->arity : 2);
    const ir_sum *sum = check->check->value.count ? &check->check->value : &check->check->limit;
    return sum->count ? sum->addends[0].value : NULL;
}

/* Follows the widest operands back, to a value that is not computed here. */
static const char *source_in_words(const subject *check, const char *text, ir_node *claimed)
{
    ir_node *value = claimed && claimed->id ? claimed : first_suspect(check);
    for (unsigned i = 0; value && i < MAX_DEPTH && chain_continues(value); i++)
        value = widest_operand(check, value, value->arity);
    if (!value || !value->id)
        return NULL;
    const char *name =
        claimed && unconverted(claimed) == value ? "it" : refer_to(check, value, text, NULL);
    const ir_node *statement = ir_definition(value);
    const char *own = NULL, *other = NULL;
    if (value->kind == IR_PARAMETER)
        return name ? text_format(check->memory, "%s comes from the caller", name) : NULL;
    if (value->kind == IR_LOAD) {
        own = "is read from memory";
        other = "memory that is read";
    } else if (value->kind == IR_CALL) {
        own = "comes from the call";
        other = "the call";
    } else if (value->kind == IR_PHI && ir_heads_loop(value->block)) {
        own = "changes in the loop";
        other = "a value that changes in the loop";
        statement = value->block->last;
    } else if (value->kind == IR_PHI) {
        own = "depends on the test";
        other = "the test";
        statement = ir_read(value->block->dominator)->branch;
    }
    const char *line = own && statement ? subject_line_of(check, statement) : NULL;
    return line ? text_format(check->memory, "%s %s at %s", name ? name : "it depends on",
                              name ? own : other, line)
                : NULL;
}

const char *obstacle_in_words(const subject *check, const char *text, ir_node *value)
{
    reload found;
    if (!check->open.count)
        return NULL;
    if (obstacle_reload(check, &found))
        return reload_in_words(check, &found, text);
    const char *source = source_in_words(check, text, value);
    const ir_block *header = NULL, *inner;
    for (unsigned depth = 0; (inner = check->host->loop_around(check->check->node->block, depth));
         depth++)
        header = inner;
    found = (reload){0};
    if (!header || !check->size || !obstacle_is_invariant(check, check->size, header, &found) ||
        !found.writer)
        return source;
    const char *changed = reload_in_words(check, &found, text);
    return source ? text_format(check->memory, "%s, and %s", source, changed) : changed;
}

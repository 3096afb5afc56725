#include "plugin/report/machine.h"

#include "plugin/report/output.h"
#include "plugin/report/source.h"

#include "context.h"
#include "rtl.h"

#include "rtl-iter.h"

namespace
{

/* The most blocks between a test and its failure. */
enum { MAX_BLOCKS = 4 };

tree callee_of(const rtx_insn *call)
{
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX(part, stack, PATTERN(call), NONCONST)
    if (GET_CODE(*part) == CALL && MEM_P(XEXP(*part, 0)))
        return MEM_EXPR(XEXP(*part, 0));
    return NULL_TREE;
}

const rtx_insn *handler_call_in(basic_block block)
{
    rtx_insn *instruction = nullptr;
    FOR_BB_INSNS(block, instruction)
    {
        if (!CALL_P(instruction))
            continue;
        tree callee = callee_of(instruction);
        const bool is_handler = callee && DECL_P(callee) && DECL_NAME(callee) &&
                                name_is_sanitizer_handler(IDENTIFIER_POINTER(DECL_NAME(callee)));
        return is_handler ? instruction : nullptr;
    }
    return nullptr;
}

const rtx_insn *last_instruction_in(basic_block block)
{
    rtx_insn *instruction = nullptr;
    FOR_BB_INSNS_REVERSE(block, instruction)
    if (NONDEBUG_INSN_P(instruction))
        return instruction;
    return nullptr;
}

/* Only the jumps that belong to a check matter, so any dead end is taken for a failure. */
const rtx_insn *failure_from(basic_block block)
{
    for (unsigned i = 0; i < MAX_BLOCKS && block != EXIT_BLOCK_PTR_FOR_FN(cfun); i++) {
        if (const rtx_insn *call = handler_call_in(block))
            return call;
        auto_vec<basic_block, 2> next;
        for (edge way : block->succs)
            if (!(way->flags & (EDGE_COMPLEX | EDGE_FAKE)))
                next.safe_push(way->dest);
        if (next.length() != 1)
            return next.is_empty() ? last_instruction_in(block) : nullptr;
        block = next[0];
    }
    return nullptr;
}

/* The failure that INSTRUCTION leads to on some condition, or null. */
const rtx_insn *failure_tested_by(const rtx_insn *instruction, basic_block block)
{
    if (any_condjump_p(instruction)) {
        for (edge way : block->succs)
            if (const rtx_insn *failure = failure_from(way->dest))
                return failure;
        return nullptr;
    }
    /* Some processors can trap or call on a condition. */
    const_rtx pattern = PATTERN(instruction);
    const bool is_conditional = GET_CODE(pattern) == TRAP_IF
                                    ? !CONSTANT_P(TRAP_CONDITION(pattern))
                                    : GET_CODE(pattern) == COND_EXEC && CALL_P(instruction);
    return is_conditional ? instruction : nullptr;
}

machine_test_list list_tests(function *fun, const function_tally *tally)
{
    machine_test_list tests = {};
    if (!tally->left.count)
        return tests;
    basic_block block = nullptr;
    rtx_insn *instruction = nullptr;
    FOR_EACH_BB_FN (block, fun) {
        FOR_BB_INSNS(block, instruction)
        {
            const rtx_insn *failure =
                NONDEBUG_INSN_P(instruction) ? failure_tested_by(instruction, block) : nullptr;
            if (!failure && !CALL_P(instruction))
                continue;
            const machine_test test = {INSN_LOCATION(instruction),
                                       failure ? INSN_LOCATION(failure) : UNKNOWN_LOCATION,
                                       !failure, frequency_of(block), count_of(block)};
            VECTOR_PUSH(&tally->report->function_memory, tests, test);
        }
    }
    return tests;
}

const line_sink missed_remarks = {
    [](const line_sink *, source_place place, const char *text) {
        dump_printf_loc(MSG_MISSED_OPTIMIZATION,
                        dump_user_location_t::from_location_t(place.handle), "%s\n", text);
    },
    nullptr};

void note_expansion(function *fun, function_tally *tally)
{
    machine_test_list tests = list_tests(fun, tally);
    confirm_expansion(tally, &tests);
}

void write_record(function *fun, function_tally *tally)
{
    machine_test_list tests = list_tests(fun, tally);
    confirm_checks(tally, &tests);
    if (dump_enabled_p())
        tally_remark(&missed_remarks, tally);
    report_write(tally, dump_file);
}

class pass_machine_report : public rtl_opt_pass
{
  public:
    using action = void (*)(function *, function_tally *);

    pass_machine_report(const char *name, action run, compilation *unit)
        : rtl_opt_pass(pass_data_for(RTL_PASS, name, OPTGROUP_OTHER), g), run(run), unit(unit)
    {
    }

    bool gate(function *) final
    {
        return !unit->is_disabled[PASS_REPORT];
    }

    unsigned execute(function *fun) final
    {
        /* A dump of an earlier pass may have begun an entry that only this one can close. */
        if (!wants_report(*unit) && !unit->findings.tallies.count)
            return 0;
        const timed_item timed("ranger-report");
        run(fun, tally_for(unit, fun));
        return 0;
    }

  private:
    const action run;
    compilation *const unit;
};

} // namespace

void register_machine_report(const char *plugin_name, compilation *unit)
{
    register_undumped(plugin_name,
                      new pass_machine_report("*ranger-expanded", note_expansion, unit), "vregs", 1,
                      PASS_POS_INSERT_BEFORE);
    /* The last place that has blocks and their counts. */
    register_before(plugin_name, new pass_machine_report("ranger-report", write_record, unit),
                    PASS_REPORT, "*free_cfg", 1);
}

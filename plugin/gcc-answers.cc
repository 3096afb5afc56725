#include "plugin/gcc-answers.h"

#include "plugin/read/known.h"

#include "tree-dfa.h"
#include "tree-scalar-evolution.h"

namespace
{

/* Restores each SSA name's range and points-to information when it is destroyed. */
class saved_global_ranges
{
  public:
    explicit saved_global_ranges(function *fun)
    {
        unsigned version;
        tree name;
        FOR_EACH_SSA_NAME (version, name, fun) {
            saved.safe_push({name, name->ssa_name.info});
            if (!POINTER_TYPE_P(TREE_TYPE(name))) {
                if (SSA_NAME_RANGE_INFO(name))
                    unshare_stored_range(name);
            } else if (ptr_info_def *original = SSA_NAME_PTR_INFO(name)) {
                SSA_NAME_PTR_INFO(name) = nullptr;
                duplicate_ssa_name_ptr_info(name, original);
            }
        }
    }

    ~saved_global_ranges()
    {
        for (const record &entry : saved)
            entry.name->ssa_name.info = entry.info;
    }

  private:
    struct record {
        tree name;
        tree_ssa_name::ssa_name_info_type info;
    };

    auto_vec<record> saved;
};

uint64_t key_for(tree name, const gimple *user)
{
    return map_pair(user ? gimple_uid(user) + 1 : 0, SSA_NAME_VERSION(name));
}

} // namespace

unsigned normalize_loops()
{
    loop_optimizer_init(LOOPS_NORMAL);
    loop_optimizer_finalize();
    return TODO_cleanup_cfg;
}

gcc_answers::gcc_answers(function_view &view) : view(view)
{
    view.answers = this;
    renumber_gimple_stmt_uids(view.fun);
    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    scev_initialize();
    ask_all();
    scev_finalize();
    loop_optimizer_finalize();
}

gcc_answers::~gcc_answers()
{
    view.answers = nullptr;
}

void gcc_answers::ask_all()
{
    const saved_global_ranges saved(view.fun);
    const gcc_ranger ranger(view.fun);
    auto_vec<basic_block> blocks =
        get_all_dominated_blocks(CDI_DOMINATORS, ENTRY_BLOCK_PTR_FOR_FN(view.fun));
    for (basic_block block : blocks) {
        for (gphi_iterator at = gsi_start_nonvirtual_phis(block); !gsi_end_p(at);
             gsi_next_nonvirtual_phi(&at))
            ask(ranger, gimple_phi_result(at.phi()), nullptr);
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at);
             gsi_next_nondebug(&at)) {
            ssa_op_iter names;
            tree name;
            FOR_EACH_SSA_TREE_OPERAND (name, gsi_stmt(at), names, SSA_OP_USE)
                ask(ranger, name, gsi_stmt(at));
            FOR_EACH_SSA_TREE_OPERAND (name, gsi_stmt(at), names, SSA_OP_DEF)
                ask(ranger, name, nullptr);
        }
    }
}

void gcc_answers::ask(const gcc_ranger &ranger, tree name, gimple *user)
{
    const range_type *type = view.type_for(TREE_TYPE(name));
    if (!type || !gcc_range_supports(TREE_TYPE(name)) || map_get(&ranges, key_for(name, user)))
        return;
    gcc_range answer(TREE_TYPE(name));
    if (!(user ? ranger->range_of_expr(answer, name, user)
               : ranger->range_of_stmt(answer, SSA_NAME_DEF_STMT(name), name)))
        return;
    map_add(&ranges, type_arena(type), key_for(name, user),
            const_cast<range_record *>(from_gcc_range(answer, type)));
}

range gcc_answers::look_up(ir_node *name, const ir_node *user)
{
    function_view &view = view_of(name->block);
    const map *ranges = &view.answers->ranges;
    tree value = gcc_value(name);
    /* An operand in the view need not be one in GIMPLE, as with the overflow built-ins. */
    const void *found = user ? map_get(ranges, key_for(value, gcc_statement(user))) : nullptr;
    if (!found)
        found = map_get(ranges, key_for(value, nullptr));
    range answer = found ? static_cast<range>(found) : name->op.type->varying;
    /* GCC keeps some of what it knows, such as alignment, outside its Ranger. */
    range recorded = known_of_name(view, value, name->op.type);
    return recorded ? range_intersect(answer, recorded) : answer;
}

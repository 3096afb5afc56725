/* Finds the slots (ir/program.h) whose sources are all visible, and shows them to the solver. Every
   body is in SSA form, and no functions are merged after this. */
#ifndef RANGER_PLUGIN_PROGRAM_FINDER_H
#define RANGER_PLUGIN_PROGRAM_FINDER_H

#include "plugin/program/bodies.h"
#include "plugin/program/resolution.h"
#include "plugin/read/assembly.h"

/* A slot that has sources, and the declaration that it belongs to. */
struct found_slot {
    uint64_t number;
    /* A function or a variable. */
    tree owner;
    /* The name of a function's parameter. */
    tree name;
};

class source_finder
{
  public:
    explicit source_finder(bool has_claims);
    ~source_finder();
    source_finder(const source_finder &) = delete;

    ir_program program();

    /* A variable's members are adjacent.  A parameter is left out unless its name identifies it. */
    auto_vec<found_slot> parameters, members;

  private:
    struct parameter {
        uint64_t slot;
        unsigned index;
        tree name;
    };

    struct body {
        cgraph_node *node;
        bool has_claims, has_summary;
        /* Those that hold numbers. */
        VECTOR(parameter) parameters;
        VECTOR(ir_source) sources;
        /* For each source. */
        VECTOR(statement_handle) handles;
    };

    /* A call that fits its callee, or a plain store to a place that has a slot. */
    struct site {
        unsigned body;
        statement_handle handle;
        uint64_t slot;
    };

    static void view(const ir_body *shown, void (*ask)(ir_function *, void *), void *data);

    void scan_bodies(bool has_claims);
    void scan(cgraph_node *node, bool is_recursive, bool has_claims);
    void list_sites(unsigned index);
    void add(const site &where, uint64_t slot, unsigned operand);
    bool has_visible_callers(cgraph_node *node);
    void add_parameters();
    bool has_visible_stores(varpool_node *variable);
    void add_members(varpool_node *variable);

    arena memory = {};
    assembly_words assembly;
    resolution linker;
    /* Callers come first. */
    VECTOR(body) bodies = {};
    hash_set<symtab_node *> in_sight;
    /* By their cgraph_edge or ipa_ref. */
    hash_map<void *, site> sites;
};

/* For -fchecking: stops the compiler if the current function has a call that the finder did not
   see, to a function whose parameters have been solved. */
void verify_solved_calls();

#endif

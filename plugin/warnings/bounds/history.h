/* What is remembered of the code before GCC's optimisers copy and merge it, and what one of GCC's
   warnings is about in the light of that. */
#ifndef RANGER_PLUGIN_BOUNDS_HISTORY_H
#define RANGER_PLUGIN_BOUNDS_HISTORY_H

#include "plugin/warnings/bounds/bridge.h"

class statement_history
{
  public:
    /* For each function as it was written, callees first. */
    void note_source(function *fun);
    /* For one function at a time, after inlining.  Statements without a grade have no evidence. */
    void begin_function(function *fun);
    void set_grade(const gimple *statement, bounds_grade grade);
    /* The search for witnesses may have overlooked what leads STATEMENT out of bounds. */
    void note_blind_spot(const gimple *statement);
    /* A later pass of GCC's will warn again, when the reason may no longer be seen. */
    void note_withdrawal(const gimple *statement);
    /* GCC may give the same warning again, in a later pass or for another copy. */
    void note_given(int option, location_t place, tree scope);
    /* For the versions of GCC that warn while they dismantle the function. */
    void keep_calls(function *fun);

    /* Fills in all of WARNING but what it says about the pass's own findings.  Returns one of the
       statements that it is about; null, and WARNING stands, if none is found. */
    gimple *describe(int option, location_t place, tree scope, gcc_warning *warning);

  private:
    /* A statement of the source, in one inlined call.  Its copies have the same site. */
    struct site {
        location_t place;
        tree call;

        site(location_t place, tree scope);
        explicit site(const gimple *statement);

        bool operator==(const site &other) const
        {
            return place == other.place && call == other.call;
        }
    };

    struct graded_site {
        site where;
        bounds_grade grade;
    };

    struct given_warning {
        site where;
        int option;
        const opt_pass *pass;
    };

    struct original_access {
        site where;
        int block;
        /* A call or a vector access. */
        bool is_wide;
    };

    struct placed_statement {
        gimple *statement;
        int block;
    };

    bool list_statements(vec<placed_statement> *all);
    bool is_at(gimple *statement, const site &wanted, bool has_scope) const;
    bool converts_numbers(const gimple *statement);
    bool was_given(int option, const site &where, bool has_copies);
    bool is_copied(const site &where, const vec<placed_statement> &all) const;
    bool was_wide(const site &where) const;
    bounds_grade grade_of(const site &where) const;

    /* The functions whose source makes pointers from integers, or gets them from such a function;
       by DECL_UID. */
    hash_set<int_hash<unsigned, 0, UINT_MAX>> converters;
    /* The statements of those functions that use a null pointer, or an offset from it. */
    hash_set<int_hash<location_t, UNKNOWN_LOCATION, BUILTINS_LOCATION>> null_uses;
    /* The warnings that GCC has given before inlining, by place and option. */
    hash_set<int_hash<uint64_t, 0, 1>> given_early;
    /* The rest are about this function. */
    const function *current = nullptr;
    int current_number = 0;
    bool began_early = false;
    auto_vec<graded_site> grades;
    auto_vec<original_access> originals;
    auto_vec<site> blind_spots, withdrawn;
    auto_vec<given_warning> given;
    auto_vec<placed_statement> last_calls;
    long steps_left = 0;
};

#endif

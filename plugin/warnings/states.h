/* A walk back through the virtual operands before a statement. */
#ifndef RANGER_STATES_H
#define RANGER_STATES_H

#include "plugin/bridge.h"

/* For a range-based `for`: up to LIMIT virtual operands, nearest first.  The last is that of a join
   or of the entry, if the walk gets so far. */
class states_before
{
  public:
    states_before(const gimple *statement, unsigned limit)
        : state(gimple_vuse(statement)), left(limit)
    {
    }

    states_before begin() const
    {
        return *this;
    }

    states_before end() const
    {
        return *this;
    }

    bool operator!=(const states_before &) const
    {
        return state && left;
    }

    tree operator*() const
    {
        return state;
    }

    void operator++()
    {
        state = gimple_vuse(SSA_NAME_DEF_STMT(state));
        left--;
    }

  private:
    tree state;
    unsigned left;
};

#endif

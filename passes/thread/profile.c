/* Frequencies after threading, by one sweep through the blocks in order.

   A copy runs as often as its incoming edges are taken, and the original keeps the rest.  Where the
   copies send more along an edge than the old estimate had, the estimate was wrong.  With a
   measured profile the difference is carried on to the blocks below.  It stays within its loop: how
   often a loop is entered and left does not depend on what happens inside.  With a guessed profile
   it is dropped: neither guess is the better one, and real programs ran slower for carrying it. */
#include "passes/thread/threader.h"

#include "ir/order.h"

#include <math.h>

/* Changes below this share of a block's frequency are rounding. */
static const double NEGLIGIBLE = 1e-4;
/* A guessed profile never drops to "never": an edge keeps this share of its old probability, and a
   block this share of its frequency. */
static const double LEAST_SHARE = 0.25, LEAST_SCALE = 1.0 / 64;

typedef struct sweep {
    threader *pass;
    const ir_copier *host;
    /* By block order.  GAIN is the extra frequency that arrives by forward edges.  GROWTH is the
       new frequency of a block and its copies, over the old one. */
    double *gain, *growth;
    bool has_backflow;
} sweep;

static double total_frequency(const sweep *s, const ir_block *block, double old)
{
    double gain = s->gain[block->order], entering = 0;
    if (!gain || !ir_heads_loop(block))
        return fmax(old + gain, 0);
    for (const ir_edge *edge = block->preds; edge < block->preds + block->pred_count; edge++)
        if (!ir_is_back_edge(edge))
            entering += s->host->frequency(edge->from) * s->host->probability(edge);
    return entering > 0 ? old * fmax(1 + gain / entering, 0) : old;
}

/* Sends FLOW along EDGE, to NEXT if that is set. */
static void send(sweep *s, const ir_edge *edge, ir_copy *next, double flow)
{
    shared_copy *target = (shared_copy *)(next ? next : threader_target(s->pass, edge));
    if (!target)
        return;
    bool goes_back = edge->to->order <= edge->from->order;
    *(goes_back ? &target->backflow : &target->inflow) += flow;
    s->has_backflow |= goes_back;
}

/* Adds what leaves BLOCK's copies to OUTFLOW, edge by edge, and returns the sum. */
static double run_copies(sweep *s, ir_block *block, double old, double *outflow)
{
    double sum = 0;
    for (shared_copy *each = threader_block(s->pass, block)->copies; each; each = each->sibling) {
        ir_copy *copy = &each->copy;
        double flow = each->inflow + each->backflow;
        each->inflow = each->backflow = 0;
        copy->scale = old > 0 ? flow / old : 1;
        sum += flow;
        for (unsigned i = 0; i < copy_exit_count(copy); i++) {
            const ir_edge *edge = copy_exit(copy, i);
            double part = copy->exit ? flow : flow * s->host->probability(edge);
            outflow[edge->succ_index] += part;
            send(s, edge, copy->next[i], part);
        }
    }
    return sum;
}

/* The new edge probabilities of an original that runs OWN times out of TOTAL.  Null if no flow is
   left. */
static double *shares_left(sweep *s, ir_block *block, double total, double own,
                           const double *outflow)
{
    double *shares = ARENA_NEW(s->pass->memory, double, block->succ_count), sum = 0;
    double least =
        s->pass->options->is_profile_measured ? 0 : LEAST_SHARE * fmax(own, LEAST_SCALE * total);
    for (unsigned i = 0; i < block->succ_count; i++) {
        double old = s->host->probability(ir_succ(block, i));
        shares[i] = fmax(old * total - outflow[i], old * least);
        sum += shares[i];
    }
    for (unsigned i = 0; i < block->succ_count && sum > 0; i++)
        shares[i] /= sum;
    return sum > 0 ? shares : NULL;
}

static void pass_on(sweep *s, const ir_edge *edge, double old, double now)
{
    if (edge->to->order <= edge->from->order || !s->pass->options->is_profile_measured)
        return;
    const ir_block *header = s->host->loop_left(edge);
    s->gain[edge->to->order] += header ? old * (s->growth[header->order] - 1) : now - old;
}

static void visit(sweep *s, ir_block *block)
{
    threader *self = s->pass;
    const thread_block *known = threader_block(self, block);
    s->growth[block->order] = 1;
    if (!known->copies && !known->feeds_redirection && !s->gain[block->order])
        return;
    double old = s->host->frequency(block), total = total_frequency(s, block, old);
    bool has_changed = known->copies || fabs(total - old) > NEGLIGIBLE * old;
    if (!has_changed && !known->feeds_redirection)
        return;

    double *outflow = ARENA_NEW(self->memory, double, block->succ_count);
    double own = fmax(total - run_copies(s, block, old, outflow), 0);
    const double *shares = NULL;
    if (known->copies && block->succ_count > 1)
        shares = shares_left(s, block, total, own, outflow);
    if (old > 0 && has_changed) {
        s->growth[block->order] = total / old;
        bool is_gone = own <= NEGLIGIBLE * old && !self->options->is_profile_measured;
        VECTOR_PUSH(self->memory, self->plan.changes,
                    (profile_change){block, is_gone ? LEAST_SCALE : own / old, shares});
    }
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_edge *edge = ir_succ(block, i);
        double probability = s->host->probability(edge);
        double flow = own * (shares ? shares[i] : probability);
        send(s, edge, NULL, flow);
        pass_on(s, edge, old * probability, flow + outflow[i]);
    }
}

static void run_sweep(sweep *s)
{
    const ir_function *function = s->pass->pass->function;
    s->gain = ARENA_NEW(s->pass->memory, double, function->block_count);
    s->pass->plan.changes.count = 0;
    for (unsigned i = 0; i < function->block_count; i++)
        visit(s, function->ordered[i]);
}

void threader_update_profile(threader *self)
{
    const ir_function *function = self->pass->function;
    sweep s = {.pass = self, .host = self->options->copier};
    if (!s.host->frequency(function->entry))
        return;
    s.growth = ARENA_NEW(self->memory, double, function->block_count);
    run_sweep(&s);
    /* The flow into a header's copies by back edges is known only after the first sweep. */
    if (s.has_backflow)
        run_sweep(&s);
}

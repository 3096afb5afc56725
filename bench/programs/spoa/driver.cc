// SPOA: aligning noisy copies of a sequence to a graph, and finding their consensus.
#include "../inputs.h"
#include "spoa/spoa.hpp"

int main()
{
    std::string original;
    for (int i = 0; i < 400; i++)
        original += "ACGT"[below(4)];
    auto engine = spoa::AlignmentEngine::Create(spoa::AlignmentType::kNW, 5, -4, -8, -6);
    spoa::Graph graph;
    for (int round = 0; round < 16; round++) {
        std::string copy;
        for (char base : original) {
            if (below(12))
                copy += base;
            if (!below(12))
                copy += "ACGT"[below(4)];
        }
        graph.AddAlignment(engine->Align(copy, graph), copy);
    }
    const std::string consensus = graph.GenerateConsensus();
    note_bytes(consensus.data(), consensus.size());
    return finish();
}

// fastText: trains a text classifier on made-up documents, with a hierarchical softmax.
#include "../inputs.h"
#include "densematrix.h"
#include "loss.h"
#include "model.h"

int main()
{
    using namespace fasttext;
    const int words = 2000, labels = 64, dimensions = 100;
    auto input = std::make_shared<DenseMatrix>(words, dimensions);
    for (int i = 0; i < words * dimensions; i++)
        input->data()[i] = (below(2001) - 1000.f) / 100000;
    std::shared_ptr<Matrix> output = std::make_shared<DenseMatrix>(labels, dimensions);
    auto loss =
        std::make_shared<HierarchicalSoftmaxLoss>(output, std::vector<int64_t>(labels, 100));
    Model model(input, output, loss, true);
    Model::State state(dimensions, labels, 1);
    std::vector<int32_t> document(12), label(1);
    for (int i = 0; i < 5000; i++) {
        label[0] = below(labels);
        for (int32_t &word : document)
            word = (label[0] * 31 + below(200)) % words;
        model.update(document, label, 0, 0.5, state);
    }
    note_bytes(static_cast<DenseMatrix &>(*output).data(), labels * dimensions * sizeof(real));
    return finish();
}

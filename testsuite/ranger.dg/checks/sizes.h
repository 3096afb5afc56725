/* Accesses whose assertions follow from the size that the code has tested or set. */
#include <array>
#include <deque>
#include <string>
#include <vector>

using std::size_t;
using std::vector;
void use(int);

/* A project's own container. */
template <class T> struct buffer {
    T *first, *last;

    size_t size() const
    {
        return last - first;
    }

    T &operator[](size_t i)
    {
        if (i >= size())
            __builtin_abort();
        return first[i];
    }
};

struct level_set {
    int tag;
    vector<int> levels[4];
    buffer<short> own[3];
    std::string names[2];
    std::deque<int> queues[2];
    vector<vector<int>> rows;
    vector<std::array<int, 3>> points;
};

#define USE_EACH(container)                                                                        \
    for (size_t i = 0; i < (container).size(); i++)                                                \
    use((container)[i])

void in_arrays(level_set *set, int k)
{
    USE_EACH(set->levels[k]);
    USE_EACH(set->own[k]);
    USE_EACH(set->names[k]);
    USE_EACH(set->queues[k]);
}

int in_vector(level_set *set)
{
    int mix = 0;
    for (size_t row = 0; row < set->rows.size(); row++)
        for (size_t i = 0; i < set->rows[row].size(); i++)
            mix ^= set->rows[row][i];
    return mix;
}

int of_equal_size(const vector<int> &a, const vector<long> &b)
{
    int mix = 0;
    if (a.size() == b.size())
        for (size_t i = 0; i < a.size(); i++)
            mix ^= a[i] & b[i];
    return mix;
}

int ends(level_set *set, int k)
{
    if (set->points.size() > 1)
        return set->points.back()[0];
    return set->levels[k].empty() ? 0 : set->levels[k].front() ^ set->levels[k].back();
}

void take_pairs(vector<int> &stack)
{
    while (stack.size() >= 2) {
        int top = stack.back();
        stack.pop_back();
        use(top ^ stack.back());
    }
}

void constructed(size_t count)
{
    vector<int> ones(count, 1), zeros(count);
    for (size_t i = 0; i < count; i++)
        use(ones[i] ^ zeros[i]);
}

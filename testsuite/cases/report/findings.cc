/* `left:` and `fails:` give the kind and the reason of each check on their line.  Other lines have
   none. */
#include <array>
#include <vector>

using std::size_t;
void use(int);

struct version {
    std::vector<int> files[7];
    int level_sizes[7], current;
    void walk(unsigned level);
    int size() const;
};

void version::walk(unsigned level)
{
    level %= 7;
    for (size_t i = 0; i < files[level].size(); i++) {
        use(0);
        use(files[level][i]); /* left: assertion 'i' is not known to be less than 'files[level].size()'; the call at line 20 may change 'files[level].size()' */
    }
}

int version::size() const
{
    return level_sizes[current]; /* left: bounds 'current' is not known to be at least 0 and less than 7 */
}

void members(const std::vector<int> *v, const std::vector<int> &w, long k)
{
    use(v->at(static_cast<size_t>(k))); /* left: assertion 'static_cast<size_t>(k)' is not known to be less than 'v->size()' */
    use(w.back()); /* left: assertion 'w.empty()' is not known to be false */
}

int fixed(const std::array<int, 4> &a, bool is_wrong, size_t i)
{
    if (is_wrong)
        return a[5]; /* fails: assertion */
    return a[i]; /* left: assertion 'i' is not known to be less than 4 */
}

template <typename T> void store(std::vector<T> &v, size_t k)
{
    v[k + 1] = T(); /* left: assertion 'k + 1' is not known to be less than 'v.size()' */
}
template void store(std::vector<int> &, size_t);

void elsewhere();
static inline void inlined() { elsewhere(); }

int after_inlined_call(const std::vector<int> &v, unsigned long i)
{
    if (i >= v.size())
        return 0;
    inlined();
    return v[i]; /* left: assertion 'i' is not known to be less than 'v.size()'; the call at line 56 may */
}

// nanoflann: builds a k-d tree over points in space, and finds the neighbours of some.
#include "../inputs.h"
#include "nanoflann.hpp"

struct Cloud {
    std::vector<std::array<float, 3>> points;

    size_t kdtree_get_point_count() const
    {
        return points.size();
    }
    float kdtree_get_pt(size_t index, size_t axis) const
    {
        return points[index][axis];
    }
    template <class Box> bool kdtree_get_bbox(Box &) const
    {
        return false;
    }
};

int main()
{
    Cloud cloud{std::vector<std::array<float, 3>>(40000)};
    for (auto &point : cloud.points)
        for (float &coordinate : point)
            coordinate = below(100000);
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3> tree(
        3, cloud);
    for (size_t i = 0; i < 20000; i++) {
        uint32_t nearest[8];
        float distances[8];
        NEED(tree.knnSearch(cloud.points[i].data(), 8, nearest, distances) == 8);
        note_bytes(nearest, sizeof nearest);
    }
    return finish();
}

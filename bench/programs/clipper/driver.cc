// Clipper: intersecting two sets of ragged polygons, and offsetting the result.
#include "../inputs.h"
#include "clipper.hpp"

using namespace ClipperLib;

static Paths make_polygons(unsigned count)
{
    Paths polygons(count);
    for (Path &polygon : polygons) {
        const unsigned x = below(20000), y = below(20000);
        for (unsigned phase = 0; phase < 512; phase += 8)
            polygon.push_back(IntPoint(x + 16 * wave(phase) + below(300),
                                       y + 16 * wave(phase + 128) + below(300)));
    }
    return polygons;
}

int main()
{
    for (int round = 0; round < 4; round++) {
        Clipper clipper;
        clipper.AddPaths(make_polygons(30), ptSubject, true);
        clipper.AddPaths(make_polygons(30), ptClip, true);
        Paths common, wider;
        NEED(clipper.Execute(ctIntersection, common, pftNonZero, pftNonZero));
        ClipperOffset offset;
        offset.AddPaths(common, jtMiter, etClosedPolygon);
        offset.Execute(wider, 50);
        NEED(!wider.empty());
        for (const Path &polygon : wider)
            note_bytes(polygon.data(), polygon.size() * sizeof(IntPoint));
    }
    return finish();
}

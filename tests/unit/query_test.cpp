#include "d3d11/rules/queries.h"
#include "unit/made_up_device.h"

using namespace d3dsan;

TEST_CASE_FIXTURE(test::MadeUpDevice, "A query or counter that finds no memory is reported") {
  for (const Id id : {Id::CREATEQUERY_OUTOFMEMORY_RETURN, Id::CREATEPREDICATE_OUTOFMEMORY_RETURN,
                      Id::CREATECOUNTER_OUTOFMEMORY_RETURN})
    CHECK_RULE(
        id, [&] { d3d11::check_async_creation_result(id, d3d11::async_out_of_memory, report); },
        [&] { d3d11::check_async_creation_result(id, 0, report); });
}

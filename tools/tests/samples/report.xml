<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="ttir check" tests="7" failures="2" errors="0">
  <testsuite name="custom.mlir" tests="7" failures="2" errors="0">
    <testcase classname="custom.mlir" name="@main %0 = ttir.all_reduce"/>
    <testcase classname="custom.mlir" name="@main %values = ttir.topk"/>
    <testcase classname="custom.mlir" name="@main %1 = ttir.constant"><failure message="@main (%1, &#39;ttir.constant&#39;): the relative L2 error is 1, over the limit of 0.02; 1 element is out of tolerance; rel L2 1, max abs 1.5">%1 = ttir.constant, line 20&#10;() -&#62; 1x1x1x1xbf16&#10;the relative L2 error is 1, over the limit of 0.02&#10;1 element is out of tolerance&#10;over 1 element: rel L2 1, max abs 1.5, PCC 0.000000, max ULP 192&#10;  [0, 0, 0, 0] is 3.0, expected 1.5</failure></testcase>
    <testcase classname="custom.mlir" name="@main %indices = ttir.topk"/>
    <testcase classname="custom.mlir" name="@main %arg1.1 = ttir.fill_cache"><failure message="@main (%arg1.1, &#39;ttir.fill_cache&#39;): the relative L2 error is 0.184, over the limit of 0.02; rel L2 0.184, max abs 1.5">%arg1.1 = ttir.fill_cache, line 21&#10;(1x1x2x1xbf16, 1x1x1x1xbf16) -&#62; 1x1x2x1xbf16&#10;the relative L2 error is 0.184, over the limit of 0.02&#10;over 2 elements: rel L2 0.184, max abs 1.5, PCC 1.000000, max ULP 192&#10;  [0, 0, 0, 0] is 3.0, expected 1.5&#10;no value between these ops is known, so any of them may be at fault:&#10;  %1 = ttir.constant, line 20&#10;  %arg1.1 = ttir.fill_cache, line 21</failure></testcase>
    <testcase classname="custom.mlir" name="@main#2 %0#0 = func.call"/>
    <testcase classname="custom.mlir" name="@main#2 %0#1 = func.call"/>
  </testsuite>
</testsuites>

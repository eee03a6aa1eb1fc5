// Scores binary queries against one-bit words. A dimension that differs costs the dot product 2, and
// one that is dropped costs 1. The lanes past the last dimension hold zeros, which agree.
module hamming_search #(
    parameter int DIMENSIONS = 256,
    parameter int LANES      = 64,
    parameter bit DROPS      = 0,
    parameter int DOT_BITS   = 10,
    parameter int CYCLES     = 6    // In the adder tree.
) (
    input  logic                clk,
    input  logic                rst_n,
    input  logic                in_valid,
    input  logic [   LANES-1:0] words,
    input  logic [   LANES-1:0] dropped,
    input  logic [   LANES-1:0] elements,
    output logic                out_valid,
    output logic [DOT_BITS-1:0] dot
);
  localparam int LEAF = LANES < 31 ? LANES : 31;  // The lanes under one counter of ones.
  localparam int LEAVES = (LANES + LEAF - 1) / LEAF;
  localparam int COST_BITS = $clog2((DROPS ? 2 : 1) * LEAF + 1) + 1;

  wire [LANES-1:0] differs = (words ^ elements) & ~dropped;
  wire [LEAVES*LEAF-1:0] differing = (LEAVES * LEAF)'(differs);
  wire [LEAVES*LEAF-1:0] missing = (LEAVES * LEAF)'(dropped);
  logic [LEAVES*COST_BITS-1:0] costs;
  logic [DOT_BITS-1:0] cost;

  // Without drops the doubling waits until the end.
  always_comb begin
    for (int leaf = 0; leaf < LEAVES; leaf++) begin
      costs[leaf*COST_BITS+:COST_BITS] = COST_BITS'(
          DROPS ? 2 * $countones(differing[leaf*LEAF+:LEAF]) + $countones(missing[leaf*LEAF+:LEAF])
                : $countones(differing[leaf*LEAF+:LEAF]));
    end
  end

  accumulator #(LEAVES, COST_BITS, DOT_BITS, (DIMENSIONS + LANES - 1) / LANES, CYCLES) u_cost (
      .clk, .rst_n, .in_valid, .terms(costs), .out_valid, .sum(cost));
  assign dot = DOT_BITS'(DIMENSIONS) - (DROPS ? cost : cost << 1);
endmodule

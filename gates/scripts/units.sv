// The small units whose gates give a technology's prices. gates/units.cpp knows their sizes.
module units (
    input  logic              clk,
    input  logic              on,      // Always 1, but synthesis does not know it.
    input  logic [     511:0] noise,
    output logic [14*128-1:0] results  // They keep synthesis from dropping the units.
);
  // The kind, the copies, and the number and the width of a copy's operands.
  unit #("wire", 8, 1, 1) u_wire (.clk, .noise, .result(results[0*128+:128]));
  unit #("xor", 8, 2, 8) u_gate (.clk, .noise, .result(results[1*128+:128]));
  unit #("and", 8, 2, 8) u_mask (.clk, .noise, .result(results[2*128+:128]));
  unit #("negate", 8, 2, 8) u_negate (.clk, .noise, .result(results[3*128+:128]));
  unit #("tree", 8, 2, 8) u_add (.clk, .noise, .result(results[4*128+:128]));
  unit #("tree", 1, 2, 20) u_long_add (.clk, .noise, .result(results[5*128+:128]));
  unit #("tree", 1, 16, 8) u_tree_add (.clk, .noise, .result(results[6*128+:128]));
  unit #("chain", 2, 8, 8) u_chain (.clk, .noise, .result(results[7*128+:128]));
  unit #("rotate", 1, 8, 16) u_select (.clk, .noise, .result(results[8*128+:128]));
  unit #("multiply", 2, 2, 12) u_multiply (.clk, .noise, .result(results[9*128+:128]));
  unit #("compare", 8, 2, 16) u_compare (.clk, .noise, .result(results[10*128+:128]));
  unit #("count", 4, 31, 1) u_popcount (.clk, .noise, .result(results[11*128+:128]));

  // Registers that take new bits in each cycle, and others that only see them.
  wire [3:0] shut = noise[3:0] & {4{!on}};

  registers #(2, 64) u_written (.clk, .enable(~shut[1:0]), .data(noise[128+:128]), .held(results[12*128+:128]));
  registers #(2, 64) u_stopped (.clk, .enable(shut[3:2]), .data(noise[256+:128]), .held(results[13*128+:128]));
endmodule

// Logic between registers of its own. Those before it take random bits.
module unit #(
    parameter logic [63:0] KIND     = "wire",
    parameter int          COPIES   = 1,
    parameter int          OPERANDS = 2,
    parameter int          BITS     = 8
) (
    input  logic         clk,
    input  logic [511:0] noise,
    output logic [127:0] result
);
  localparam int ALL = OPERANDS * BITS;
  localparam int RESULT_BITS = KIND == "rotate" || KIND == "multiply" ? ALL
                             : KIND == "tree" || KIND == "chain" || KIND == "count" ? BITS + $clog2(OPERANDS) : BITS;

  logic [511:0] random;
  logic [COPIES*RESULT_BITS-1:0] formed;

  for (genvar copy = 0; copy < COPIES; copy++) begin : g_copy
    wire [ALL-1:0] all = random[copy*ALL+:ALL];
    wire signed [BITS-1:0] first = all[0+:BITS], last = all[ALL-1-:BITS];
    logic signed [RESULT_BITS-1:0] own;

    if (KIND == "tree") begin : g_tree
      adder_tree #(OPERANDS, BITS) u_sum (.clk, .rst_n(1'b1), .in_valid(1'b1), .terms(all), .out_valid(), .sum(own));
    end else if (KIND == "rotate") begin : g_rotate
      selector #(2 * ALL, ALL, BITS, OPERANDS) u_part (.whole({all, all}), .index(random[511-:32]), .part(own));
    end else begin : g_plain
      always_comb begin
        own = first;
        if (KIND == "xor") own = first ^ last;
        if (KIND == "and") own = first & last;
        if (KIND == "negate") own = last[0] ? first : -first;
        if (KIND == "multiply") own = first * last;
        if (KIND == "compare") own = RESULT_BITS'(first > last);
        if (KIND == "count") own = RESULT_BITS'($countones(all));
        for (int term = 1; KIND == "chain" && term < OPERANDS; term++) own = own + $signed(all[term*BITS+:BITS]);
      end
    end
    assign formed[copy*RESULT_BITS+:RESULT_BITS] = own;
  end

  always_ff @(posedge clk) {random, result} <= {noise, 128'(formed)};
endmodule

module registers #(
    parameter int COUNT = 1,
    parameter int BITS  = 1
) (
    input  logic                  clk,
    input  logic [     COUNT-1:0] enable,
    input  logic [COUNT*BITS-1:0] data,
    output logic [COUNT*BITS-1:0] held
);
  always_ff @(posedge clk) begin
    for (int index = 0; index < COUNT; index++) begin
      if (enable[index]) held[index*BITS+:BITS] <= data[index*BITS+:BITS];
    end
  end
endmodule

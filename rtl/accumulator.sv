// Sums the terms of STEPS steps. `sum` holds their total CYCLES + 1 cycles after the last.
module accumulator #(
    parameter int COUNT     = 4,
    parameter int TERM_BITS = 8,
    parameter int SUM_BITS  = 16,
    parameter int STEPS     = 2,
    parameter int CYCLES    = 0
) (
    input  logic                       clk,
    input  logic                       rst_n,
    input  logic                       in_valid,
    input  logic [COUNT*TERM_BITS-1:0] terms,
    output logic                       out_valid,
    output logic [       SUM_BITS-1:0] sum
);
  logic valid;
  logic [31:0] step;
  logic signed [TERM_BITS+$clog2(COUNT)-1:0] part;

  adder_tree #(COUNT, TERM_BITS, CYCLES) u_tree (
      .clk, .rst_n, .in_valid, .terms, .out_valid(valid), .sum(part));
  counter #(STEPS) u_step (.clk, .restart(!rst_n), .advance(valid), .stride(1), .value(step));

  wire unused = &{1'b0, part};
  always_ff @(posedge clk) begin
    out_valid <= rst_n && valid && step == STEPS - 1;
    if (valid) sum <= (step == 0 ? 0 : sum) + SUM_BITS'(part);
  end
endmodule

// Counts modulo LIMIT. The value is 32 bits wide for the arithmetic around it; synthesis drops the
// bits that are always 0.
module counter #(
    parameter int LIMIT = 2,
    parameter int START = 0
) (
    input  logic        clk,
    input  logic        restart,
    input  logic        advance,
    input  logic [31:0] stride,   // At most LIMIT.
    output logic [31:0] value
);
  localparam int BITS = $clog2(LIMIT);

  if (BITS == 0) begin : g_constant
    wire unused = &{clk, restart, advance, stride};
    assign value = 0;
  end else begin : g_register
    logic [BITS-1:0] count;
    wire  [    31:0] next = value + stride;

    assign value = 32'(count);
    always_ff @(posedge clk) begin
      if (restart) count <= BITS'(START);
      else if (advance) count <= BITS'(next >= LIMIT ? next - LIMIT : next);
    end
  end
endmodule

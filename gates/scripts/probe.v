// Comes first, so that the bench's half cycle is far longer than any path.
`timescale 1us / 1ps

// Sends the edges of the netlist to hdsim.
module probe;
  initial begin
    $dumpfile("/dev/fd/./3");  // Icarus adds .vcd to a name without a dot.
    $dumpvars(1, bench.dut);
  end
endmodule

// That of rtl/ram.sv, but with no unknown bits.
module ram #(parameter WIDTH = 1, ROWS = 1, ADDRESS_BITS = ROWS > 1 ? $clog2(ROWS) : 1) (
    input clk, write, read,
    input [ADDRESS_BITS-1:0] write_row, read_row,
    input [WIDTH-1:0] write_data,
    output reg [WIDTH-1:0] read_data = 0
);
  bit [WIDTH-1:0] rows[ROWS];

  always @(posedge clk) begin
    if (write) rows[write_row] <= write_data;
    if (read) read_data <= rows[read_row];
  end
endmodule

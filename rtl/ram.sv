// A memory with a port to write and one to read. In a chip, a macro takes its place.
module ram #(
    parameter  int WIDTH        = 256,
    parameter  int ROWS         = 8,
    localparam int ADDRESS_BITS = ROWS > 1 ? $clog2(ROWS) : 1
) (
    input  logic                    clk,
    input  logic                    write,
    input  logic [ADDRESS_BITS-1:0] write_row,
    input  logic [       WIDTH-1:0] write_data,
    input  logic                    read,
    input  logic [ADDRESS_BITS-1:0] read_row,
    output logic [       WIDTH-1:0] read_data    // From the cycle after `read`.
);
  logic [WIDTH-1:0] rows[0:ROWS-1];

  always_ff @(posedge clk) begin
    if (write) rows[write_row] <= write_data;
    if (read) read_data <= rows[read_row];
  end
endmodule

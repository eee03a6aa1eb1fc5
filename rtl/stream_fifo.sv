// A queue of DEPTH records of BEATS beats each, in a RAM. It takes a record's first beat only when
// the whole record fits, so `in_ready` never falls within one. A beat can be read in the cycle after
// it was written.
module stream_fifo #(
    parameter int WIDTH = 256,
    parameter int BEATS = 4,
    parameter int DEPTH = 2
) (
    input  logic             clk,
    input  logic             rst_n,
    input  logic             in_valid,
    output logic             in_ready,
    input  logic [WIDTH-1:0] in_data,
    output logic             available,
    input  logic             read,
    input  logic             read_last,  // That beat ends its record.
    output logic [WIDTH-1:0] out_data    // From the cycle after `read`.
);
  localparam int ROWS = DEPTH * BEATS;
  localparam int ADDRESS_BITS = ROWS > 1 ? $clog2(ROWS) : 1;

  logic [31:0] write_beat, write_row, read_row, beats_held, records_held;

  wire write = in_valid && in_ready;
  wire opens = write && write_beat == 0;
  wire closes = read && read_last;

  assign in_ready  = write_beat != 0 || records_held < DEPTH;
  assign available = beats_held != 0;

  counter #(BEATS) u_write_beat (.clk, .restart(!rst_n), .advance(write), .stride(1), .value(write_beat));
  counter #(ROWS) u_write_row (.clk, .restart(!rst_n), .advance(write), .stride(1), .value(write_row));
  counter #(ROWS) u_read_row (.clk, .restart(!rst_n), .advance(read), .stride(1), .value(read_row));
  // A stride of one less than the limit counts down.
  counter #(ROWS + 1) u_beats_held (
      .clk, .restart(!rst_n), .advance(write != read), .stride(write ? 1 : ROWS), .value(beats_held));
  counter #(DEPTH + 1) u_records_held (
      .clk, .restart(!rst_n), .advance(opens != closes), .stride(opens ? 1 : DEPTH), .value(records_held));

  wire unused = &{write_row, read_row};
  ram #(WIDTH, ROWS) u_ram (
      .clk, .write, .write_row(write_row[ADDRESS_BITS-1:0]), .write_data(in_data),
      .read, .read_row(read_row[ADDRESS_BITS-1:0]), .read_data(out_data));
endmodule

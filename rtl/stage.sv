// The input of a pipeline stage: a FIFO, and registers that hold the record being worked on. They
// fill at a beat a cycle, as soon as they are free, and follow a record that is still arriving.
module stage #(
    parameter int WIDTH       = 256,
    parameter int RECORD_BITS = 1000,
    parameter int DEPTH       = 2
) (
    input  logic                   clk,
    input  logic                   rst_n,
    input  logic                   in_valid,
    output logic                   in_ready,
    input  logic [      WIDTH-1:0] in_data,
    output logic                   read,    // A beat leaves the FIFO,
    input  logic [      WIDTH-1:0] flips,   // and these bits of it are inverted in the next cycle.
    output logic                   full,
    output logic [RECORD_BITS-1:0] record,
    input  logic                   done     // Frees the registers.
);
  localparam int BEATS = (RECORD_BITS + WIDTH - 1) / WIDTH;

  logic available, all_read, arriving;
  logic [WIDTH-1:0] beat;
  logic [31:0] read_index, arriving_index;
  logic [BEATS*WIDTH-1:0] beats;

  wire read_last = read_index == BEATS - 1;
  assign read = available && !all_read;

  stream_fifo #(WIDTH, BEATS, DEPTH) u_fifo (
      .clk, .rst_n, .in_valid, .in_ready, .in_data, .available, .read, .read_last, .out_data(beat));
  counter #(BEATS) u_read_index (.clk, .restart(!rst_n), .advance(read), .stride(1), .value(read_index));
  counter #(BEATS) u_arriving_index (
      .clk, .restart(!rst_n), .advance(arriving), .stride(1), .value(arriving_index));

  always_ff @(posedge clk) begin
    arriving <= rst_n && read;
    all_read <= rst_n && !done && (all_read || (read && read_last));
    full     <= rst_n && !done && all_read;
    if (arriving) begin
      for (int index = 0; index < BEATS; index++) begin
        if (arriving_index == index) beats[index*WIDTH+:WIDTH] <= beat ^ flips;
      end
    end
  end

  assign record = beats[RECORD_BITS-1:0];
  wire unused = &{1'b0, beats};
endmodule

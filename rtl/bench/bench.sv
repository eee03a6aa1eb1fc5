// Plays the memories around hdsim_top, feeds it the vectors, and checks all that it gives. Verilator
// and Icarus both run it.
module bench;
  `include "design.svh"

  parameter int TRIED = VECTORS;  // The first so many.
  parameter bit STALLS = 1;

  localparam int DOT_BITS = WORD_BITS + QUERY_BITS + $clog2(DIMENSIONS) + BIASED;
  localparam int OFFSET_ROW_BITS = OFFSET_BITS > 0 ? ENCODER_UNITS * OFFSET_BITS : 1;
  localparam int NORM_BITS = 2 * WORD_BITS + $clog2(DIMENSIONS);
  localparam int ROWS = BANKS * PORTS;
  localparam int CODEWORDS = (DIMENSIONS + CODE_WORDS - 1) / CODE_WORDS;
  localparam int CODE_BITS = CHECK_BITS + CODE_WORDS * WORD_BITS;
  // Of every SPAN bits along a class's rows, the first USED hold codewords.
  localparam int SPAN = ALIGNED == 1 ? (CODE_BITS + PORT_BITS - 1) / PORT_BITS * PORT_BITS : PORT_BITS;
  localparam int USED = ALIGNED == 1 ? SPAN / CODE_BITS * CODE_BITS : PORT_BITS;
  localparam int LAST = CODEWORDS * CHECK_BITS + DIMENSIONS * WORD_BITS - 1;
  localparam int DEPTH = (LAST / USED * SPAN + LAST % USED) / PORT_BITS / BANKS + 1;
  localparam int BEATS = (ELEMENTS * ELEMENT_BITS + STREAM_BITS - 1) / STREAM_BITS;

  logic [WORD_BITS-1:0] words[CLASSES*DIMENSIONS];
  logic [(CHECK_BITS > 0 ? CHECK_BITS : 1)-1:0] checks[CLASSES*CODEWORDS];
  logic [NORM_BITS-1:0] norms[CLASSES];
  logic [ENCODER_UNITS*ENCODER_TERMS-1:0] items[ITEM_ROWS];
  logic [ENCODER_UNITS-1:0] side[SIDE_ROWS];
  logic [OFFSET_ROW_BITS-1:0] offsets[OFFSET_ROWS];
  logic [DOT_BITS-1:0] biases[CLASSES];
  logic [ELEMENT_BITS-1:0] samples[VECTORS*ELEMENTS];
  logic [DOT_BITS-1:0] score_dots[VECTORS*CLASSES];
  logic [NORM_BITS-1:0] score_norms[VECTORS*CLASSES];
  logic [39:0] answers[VECTORS];
  logic [99:0] flips[FLIPS];

  // Row r of bank b is element r * BANKS + b.
  bit [PORT_BITS-1:0] cells[CLASSES*DEPTH*BANKS], wrong[CLASSES*DEPTH*BANKS], flagged[CLASSES*DEPTH*BANKS];
  logic [ROWS*PORT_BITS-1:0] data_out = 0, flags_out = 0;
  logic [2*MEMORY_LATENCY*ROWS*PORT_BITS-1:0] pipe = 0;

  logic clk = 0, rst_n = 0;
  logic sample_valid = 0, sample_ready, prediction_valid, prediction_ready = 0;
  logic prediction_alarm, prediction_corrected, item_read, side_read, offset_read;
  logic encoding, searching, score_valid, query_read;
  logic [STREAM_BITS-1:0] sample_data = 0, query_flips = 0;
  logic [31:0] prediction, item_address, side_address, offset_address, class_address;
  logic [ENCODER_UNITS*ENCODER_TERMS-1:0] item_data = 0;
  logic [ENCODER_UNITS-1:0] side_data = 0;
  logic [OFFSET_ROW_BITS-1:0] offset_data = 0;
  logic [ROWS-1:0] class_read;
  wire [ROWS*PORT_BITS-1:0] class_data, class_flags;
  logic [CLASSES*NORM_BITS-1:0] stored_norms;
  logic [CLASSES*DOT_BITS-1:0] bias;
  logic [DOT_BITS-1:0] score_dot;
  logic [NORM_BITS-1:0] score_norm;

  hdsim_top dut (.*);

  // Puts a bit at a position of a class's string of codewords.
  task automatic store(int class_index, int position, logic value);
    int place;
    place = class_index * DEPTH * BANKS * PORT_BITS + position / USED * SPAN + position % USED;
    cells[place/PORT_BITS] = cells[place/PORT_BITS] | PORT_BITS'(value) << place % PORT_BITS;
  endtask

  initial begin
    $readmemh("classes.hex", words);
    $readmemh("checks.hex", checks);
    $readmemh("stored_norms.hex", norms);
    $readmemh("items.hex", items);
    $readmemh("side.hex", side);
    $readmemh("offsets.hex", offsets);
    $readmemh("bias.hex", biases);
    $readmemh("samples.hex", samples);
    $readmemh("score_dots.hex", score_dots);
    $readmemh("score_norms.hex", score_norms);
    $readmemh("answers.hex", answers);
    $readmemh("flips.hex", flips);
    for (int c = 0; c < CLASSES; c++) begin
      stored_norms[c*NORM_BITS+:NORM_BITS] = norms[c];
      bias[c*DOT_BITS+:DOT_BITS] = biases[c];
      for (int b = 0; b < CODEWORDS * CHECK_BITS; b++) begin
        store(c, b / $bits(checks[0]) * CODE_BITS + b % $bits(checks[0]),
              checks[c*CODEWORDS+b/$bits(checks[0])][b%$bits(checks[0])]);
      end
      for (int b = 0; b < DIMENSIONS * WORD_BITS; b++) begin
        store(c, b + (b / WORD_BITS / CODE_WORDS + 1) * CHECK_BITS, words[c*DIMENSIONS+b/WORD_BITS][b%WORD_BITS]);
      end
    end
    forever #1 clk = !clk;
  end

  // The memories.
  always @(posedge clk) begin
    if (item_read) item_data <= items[item_address];
    if (side_read) side_data <= side[side_address];
    if (offset_read) offset_data <= offsets[offset_address];
    for (int port = 0; port < ROWS; port++) begin
      if (class_read[port]) begin
        data_out[port*PORT_BITS+:PORT_BITS]  = cells[class_address*BANKS+port] ^ wrong[class_address*BANKS+port];
        flags_out[port*PORT_BITS+:PORT_BITS] = flagged[class_address*BANKS+port];
      end
    end
    pipe <= (2 * MEMORY_LATENCY * ROWS * PORT_BITS)'({pipe, flags_out, data_out});
  end
  assign {class_flags, class_data} = pipe[2*MEMORY_LATENCY*ROWS*PORT_BITS-1-:2*ROWS*PORT_BITS];

  // The samples.
  int beats_sent = 0;

  function automatic logic [STREAM_BITS-1:0] beat_of(int number);
    int at;
    for (int b = 0; b < STREAM_BITS; b++) begin
      at = number % BEATS * STREAM_BITS + b;
      beat_of[b] = at < ELEMENTS * ELEMENT_BITS && samples[number/BEATS*ELEMENTS+at/ELEMENT_BITS][at%ELEMENT_BITS];
    end
  endfunction

  always @(posedge clk) begin
    rst_n <= 1;
    if (sample_valid && sample_ready) beats_sent++;
    if (!sample_valid || sample_ready) begin
      sample_valid <= beats_sent < TRIED * BEATS && (!STALLS || $urandom % 4 != 0);
      if (beats_sent < TRIED * BEATS) sample_data <= beat_of(beats_sent);
    end
  end

  // The checks.
  int scores = 0, answered = 0, next_flip = 0, first_flip = 0;
  longint quiet_cycles = 0;

  // Clears the flips of the last vector, and sets those of this one.
  task automatic change_flips;
    int number, class_index, place, row;
    logic [3:0] is_flagged;
    logic [PORT_BITS-1:0] one;
    for (int index = first_flip; index < FLIPS && flips[index][99:68] <= answered; index++) begin
      {number, class_index, place, is_flagged} = flips[index];
      row = class_index * DEPTH * BANKS + place / PORT_BITS;
      one = PORT_BITS'(1) << place % PORT_BITS;
      wrong[row] = number == answered ? wrong[row] | one : 0;
      flagged[row] = number == answered ? flagged[row] | (is_flagged[0] ? one : 0) : 0;
      if (number < answered) next_flip = index + 1;
    end
    first_flip = next_flip;
  endtask

  always @(posedge clk) begin
    prediction_ready <= !STALLS || $urandom % 3 == 0;
    quiet_cycles++;
    if (quiet_cycles > 64'd100_000 + 64'(ITEM_ROWS) * ENCODER_UNITS + 64'(LAST) * CLASSES * 32) begin
      $fatal(1, "vector %0d: no prediction", answered);
    end
    if (rst_n && score_valid) begin
      if (score_dot !== score_dots[scores] || score_norm !== score_norms[scores]) begin
        $fatal(1, "vector %0d, class %0d: dot %0d and norm %0d, in place of %0d and %0d", answered,
               scores % CLASSES, $signed(score_dot), score_norm, $signed(score_dots[scores]), score_norms[scores]);
      end
      scores++;
    end
    if (rst_n && prediction_valid && prediction_ready) begin
      // Three flips can pass for one, so only a vector without flips rules out a correction.
      if (prediction !== answers[answered][31:0] || prediction_alarm !== answers[answered][32] ||
          (prediction_corrected ? flips[first_flip][99:68] != answered : answers[answered][36])) begin
        $fatal(1, "vector %0d: class %0d, alarm %0d and correction %0d, in place of %h", answered,
               prediction, prediction_alarm, prediction_corrected, answers[answered]);
      end
      quiet_cycles = 0;
      answered++;
      if (answered == TRIED) begin
        $display("PASS: %0d vectors, %0d scores, %0d flips", answered, scores, FLIPS - 1);
        $finish;
      end else change_flips;
    end
  end
endmodule

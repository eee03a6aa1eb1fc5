# Writes each end of a path with its time, each pin with its slew, and the delays. OpenSTA goes on after
# an error, so all is one command.
apply {{} {
  read_liberty cells.lib
  read_verilog netlist.v
  source design.tcl
  link_design $::top

  # The clock is slow, so that no latch borrows time.
  create_clock -name clk -period [sta::time_sta_ui 1e-6] [get_ports clk]
  set_input_delay 0 -clock clk [delete_from_list [all_inputs] [get_ports clk]]
  set_driving_cell -lib_cell $::buffer [all_inputs]

  set file [open ends.txt w]
  foreach end [find_timing_paths -group_count 100000000] {
    puts $file "[get_full_name [[$end vertex] pin]] [expr {[$end data_arrival_time] + [$end margin]}]"
  }
  close $file

  set file [open slews.txt w]
  foreach pin [get_pins c*/*] {
    foreach vertex [$pin vertices] {
      puts $file "[get_full_name $pin] [$vertex slew fall max] [$vertex slew rise max]"
    }
  }
  close $file

  write_sdf -digits 6 -divider . delays.sdf
  puts "Timed."
}}

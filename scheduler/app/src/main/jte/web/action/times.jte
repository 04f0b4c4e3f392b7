@import dev.daybreak.app.web.action.DayTimes
@import dev.daybreak.app.web.page.Text
@param DayTimes times
<fieldset id="times" class="check">
  <legend>Which of the day’s times</legend>
  <div class="buttons">
    <label><input type="radio" name="times" value="one" checked="${times.which() == DayTimes.Which.ONE}">Only</label>
    <select name="at" aria-label="The time">
      @for(var time : times.offered().entrySet())
        <option value="${time.getKey().toString()}" selected="${time.getKey().equals(times.picked())}">${time.getKey().toString()}${time.getValue().isEmpty() ? "" : " · " + time.getValue()}</option>
      @endfor
    </select>
  </div>
  <label><input type="radio" name="times" value="unfinished" checked="${times.which() == DayTimes.Which.UNFINISHED}">Those that failed, have not run or are stale</label>
  <label><input type="radio" name="times" value="all" checked="${times.which() == DayTimes.Which.ALL}">The whole day: all ${Text.number(times.count())}</label>
</fieldset>

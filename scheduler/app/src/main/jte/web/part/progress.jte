@import dev.daybreak.app.web.page.Segment
@import dev.daybreak.app.web.page.Text
@import dev.daybreak.scheduler.overview.Status
@import dev.daybreak.scheduler.overview.Tally
@import java.util.Locale
@import java.util.Map
@param Tally tally
@param Map<Status, String> words = java.util.Map.of()
!{var segments = Segment.of(tally, words);}
<svg class="progress" aria-hidden="true">
  @for(var segment : segments)
    <rect class="${segment.mark().tone()}" x="${Text.percent(segment.start())}" width="${Text.percent(segment.share())}" height="100%"/>
  @endfor
</svg>
<ul class="counts">
  @for(var segment : segments)
    <li class="${segment.mark().tone()}">@template.web.part.icon(segment.mark().tone())<b>${Text.number(segment.count())}</b> ${segment.mark().label().toLowerCase(Locale.ROOT)}</li>
  @endfor
</ul>

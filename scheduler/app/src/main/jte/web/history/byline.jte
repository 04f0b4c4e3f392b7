@import dev.daybreak.app.web.page.Links
@import dev.daybreak.app.web.page.Page
@import dev.daybreak.scheduler.request.RequestView
@param Page page
@param RequestView request
No. ${request.id()} by ${request.requestedBy()} · ${page.times().minute(request.createdAt())} · ${page.times().elapsed(request.createdAt(), request.finishedAt())}
@if(request.origin().isPresent())
  · resumes <a href="${Links.request(request.origin().get())}">No. ${request.origin().get()}</a>
@endif
@if(request.resumedAs().isPresent())
  · resumed as <a href="${Links.request(request.resumedAs().get())}">No. ${request.resumedAs().get()}</a>
@endif

import { EditTicketPage } from './edit-ticket-page';
import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';
import { setField } from './support/fields';
import { TicketsPage } from './tickets-page';

/**
 * Ticket details (/tickets/{id})
 *
 * @screen tickets-item
 */
export class TicketDetailsPage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });
  readonly editLink = this.page.getByRole('link', { name: 'Edit', exact: true });
  readonly deleteButton = this.page.getByRole('button', { name: 'Delete', exact: true });
  readonly markAsDoneButton = this.page.getByRole('button', { name: 'Mark as done', exact: true });
  readonly commentInput = this.page.getByRole('textbox', { name: 'Comment', exact: true });
  readonly addCommentButton = this.page.getByRole('button', { name: 'Add comment', exact: true });

  async goto(ticketId: string | number): Promise<void> {
    await this.page.goto(`/tickets/${ticketId}`);
  }

  async fill(values: {
    comment?: string;
  }): Promise<void> {
    await setField(this.commentInput, values.comment);
  }

  async edit(): Promise<EditTicketPage> {
    await this.editLink.click();
    return new EditTicketPage(this.page);
  }

  async delete(): Promise<TicketsPage> {
    await this.deleteButton.click();
    return new TicketsPage(this.page);
  }

  async markAsDone(): Promise<void> {
    await this.markAsDoneButton.click();
  }

  async addComment(): Promise<void> {
    await this.addCommentButton.click();
  }
}
